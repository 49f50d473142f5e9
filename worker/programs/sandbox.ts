import { readFile } from 'node:fs/promises';
import type { RunLimits } from '../../common/programs/program.ts';
import type { Tool } from '../../common/programs/toolchain.ts';
import { isolationArguments, toolArguments } from './bubblewrap.ts';
import { probeWrapper, type Wrapper } from './wrappers.ts';

/** Programs run at a low priority, so that pages and comparisons come first on a busy machine. */
const LOW_PRIORITY = ['-n', '10'];
const LOWEST_PRIORITY = ['-n', '19'];
const END_WITH_WORKER = ['--pdeathsig', 'KILL', '--'];
const NO_CORE_FILE = ['--core=0', '--'];
/** Every thread sets aside as much as a finite limit on the stack, so that one must stay well below the memory's. */
const MAX_FINITE_STACK_MIB = 64;

/** Where a program finds things under bubblewrap. */
export const INSIDE = {
  given: '/given',
  program: '/given/program',
  lockedShell: '/given/sh',
  stdout: '/run/stdout',
};

/** What a program may touch. Without bubblewrap only the paths matter. */
export interface Confinement {
  tool: Tool;
  /** The program's own files, to read. A compiler has none. */
  built: string | null;
  /** The program's working folder. */
  folder: string;
  /** What the program sees as /tmp, the only other folder where it can write. */
  temporaryFolder: string;
  /** The files of one run, to read. */
  givenFolder: string;
  stdoutPath: string;
  limits: RunLimits;
  /** Memory that the program may set aside beyond its limit. What it uses still counts. */
  reservedBytes: number;
}

/** Wraps commands in what this machine offers: bubblewrap for isolation, prlimit for limits. */
export class Sandbox {
  private constructor(
    private readonly wrappers: Record<'bwrap' | 'prlimit' | 'setpriv' | 'nice', Wrapper>,
    private readonly stackCeilingMiB: number,
    private readonly secretFolder: string,
  ) {}

  /** `secretFolder` stays hidden even where it lies inside a folder that programs need. */
  static async detect(secretFolder: string): Promise<Sandbox> {
    const [bwrap, prlimit, setpriv, nice] = await Promise.all([
      probeWrapper('bwrap', process.platform === 'linux' ? isolationArguments() : []),
      probeWrapper('prlimit', NO_CORE_FILE),
      probeWrapper('setpriv', END_WITH_WORKER),
      probeWrapper('nice', LOW_PRIORITY),
    ]);
    return new Sandbox({ bwrap, prlimit, setpriv, nice }, await readStackCeilingMiB(), secretFolder);
  }

  get isolated(): boolean {
    return this.wrappers.bwrap.path !== null;
  }

  /** What the sandbox lacks, each with its cause in the wrapper's own words and its remedy. */
  get shortfalls(): string[] {
    const { bwrap, prlimit, setpriv } = this.wrappers;
    const without = (wrapper: Wrapper, loss: string, remedy: string): string[] =>
      wrapper.path === null ? [`${loss} (${wrapper.fault}). On Linux, ${remedy}.`] : [];
    return [
      ...without(bwrap, "Setters' programs are not isolated", 'install bubblewrap and allow user namespaces'),
      ...without(prlimit, 'Their limits are only watched, and their stack may be small', 'install util-linux'),
      ...(this.isolated
        ? []
        : without(setpriv, 'They can outlive a killed worker', 'install util-linux 2.33 or later')),
    ];
  }

  /** The stack of a program with this much memory, or null where it cannot be set. */
  stackMiB(memoryMiB: number): number | null {
    return this.wrappers.prlimit.path ? Math.min(memoryMiB, this.stackCeilingMiB) : null;
  }

  wrap(command: string[], confinement: Confinement): string[] {
    const { bwrap, prlimit, setpriv, nice } = this.wrappers;
    const through = ({ path }: Wrapper, options: string[]): string[] => (path ? [path, ...options] : []);
    return [
      ...through(nice, confinement.limits.isLowestPriority ? LOWEST_PRIORITY : LOW_PRIORITY),
      ...(this.isolated ? through(bwrap, this.mounts(confinement)) : through(setpriv, END_WITH_WORKER)),
      ...through(prlimit, this.limits(confinement)),
      ...command,
    ];
  }

  private mounts({ tool, built, folder, temporaryFolder, givenFolder, stdoutPath }: Confinement): string[] {
    return [
      ...isolationArguments(),
      ...['--bind', temporaryFolder, '/tmp'],
      ...toolArguments(tool, this.secretFolder),
      ...['--ro-bind', givenFolder, INSIDE.given, ...(built ? ['--ro-bind', built, INSIDE.program] : [])],
      // A file that is mounted by itself cannot be swapped for a link.
      ...['--bind', stdoutPath, INSIDE.stdout],
      ...['--bind', folder, '/run/here', '--chdir', '/run/here', '--remount-ro', '/dev', '--remount-ro', '/'],
    ];
  }

  private limits({ limits: { seconds, memoryBytes, outputBytes }, reservedBytes }: Confinement): string[] {
    return [
      // Java and WebAssembly reserve far more address space than they use, so the limit is on data.
      `--data=${memoryBytes + reservedBytes}`,
      `--fsize=${outputBytes + 1}`,
      `--cpu=${Math.ceil(seconds) + 1}`,
      // Contest solvers recurse deeply. The watch on memory bounds a stack that has no limit.
      `--stack=${Number.isFinite(this.stackCeilingMiB) ? this.stackCeilingMiB * 2 ** 20 : 'unlimited'}:`,
      ...NO_CORE_FILE,
    ];
  }
}

/** No process may raise its stack above the hard limit that it was started with. */
async function readStackCeilingMiB(): Promise<number> {
  const limits = await readFile('/proc/self/limits', 'latin1').catch(() => '');
  const bytes = /^Max stack size +\S+ +(\d+)/m.exec(limits)?.[1];
  return bytes ? Math.min(Math.floor(Number(bytes) / 2 ** 20), MAX_FINITE_STACK_MIB) : Number.POSITIVE_INFINITY;
}

import { execFile } from 'node:child_process';
import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, sep } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import type { RunLimits } from './program.ts';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
const TOOL_SETTINGS = /^(alternatives|ld\.so\..*|java.*)$/;
const TEMPORARY_BYTES = 256 * 2 ** 20;

/** What a program may touch. Without bubblewrap only the paths matter. */
export interface Confinement {
  tool: string;
  /** Its working folder, and the only one it can write to besides a small private /tmp. */
  folder: string;
  /** Files and folders to read, by the name that `pathTo` takes. */
  readable: Record<string, string>;
  stdin: string | null;
  limits: RunLimits;
}

/** Wraps commands in what this machine offers: bubblewrap for isolation, prlimit for limits. */
export class Sandbox {
  private constructor(
    private readonly helpers: Record<'bwrap' | 'prlimit' | 'setpriv' | 'nice', string | null>,
    private readonly secretFolder: string,
  ) {}

  /** `secretFolder` stays hidden even where it lies inside a folder that programs need. */
  static async detect(secretFolder: string): Promise<Sandbox> {
    const [bwrap = null, prlimit = null, setpriv = null, nice = null] = await Promise.all(
      ['bwrap', 'prlimit', 'setpriv', 'nice'].map((name) => which(name, { nothrow: true })),
    );
    // Containers and some distributions install bubblewrap but forbid the namespaces that it needs.
    const works =
      bwrap !== null &&
      (await promisify(execFile)(bwrap, [...isolationArguments(), '/bin/true']).then(
        () => true,
        () => false,
      ));
    return new Sandbox({ bwrap: works ? bwrap : null, prlimit, setpriv, nice }, secretFolder);
  }

  get isolated(): boolean {
    return this.helpers.bwrap !== null;
  }

  /** Where the program finds one of its readable files. */
  pathTo(name: string, realPath: string): string {
    return this.isolated ? `/given/${name}` : realPath;
  }

  /** Programs run at a low priority, so that pages and comparisons come first on a busy machine. */
  wrap(command: string[], confinement: Confinement): string[] {
    const { nice } = this.helpers;
    return [...(nice ? [nice, '-n', '10'] : []), ...this.confine(command, confinement)];
  }

  private confine(command: string[], { tool, folder, readable, stdin, limits }: Confinement): string[] {
    const { bwrap, prlimit, setpriv } = this.helpers;
    const limited = prlimit ? [prlimit, ...limitArguments(limits), '--', ...command] : command;
    if (!bwrap) return setpriv ? [setpriv, '--pdeathsig', 'KILL', '--', ...limited] : limited;

    const toolHome = homeOf(tool);
    const exposesSecrets = [...SYSTEM_FOLDERS, toolHome].some((shown) => isInside(this.secretFolder, shown));
    return [
      bwrap,
      ...isolationArguments(),
      ...(SYSTEM_FOLDERS.some((system) => isInside(toolHome, system)) ? [] : ['--ro-bind', toolHome, toolHome]),
      ...(exposesSecrets ? ['--tmpfs', this.secretFolder, '--remount-ro', this.secretFolder] : []),
      ...Object.entries(readable).flatMap(([name, path]) => ['--ro-bind', path, this.pathTo(name, path)]),
      ...['--ro-bind', stdin ?? '/dev/null', '/given/stdin'],
      ...['--bind', folder, '/run/here', '--chdir', '/run/here', '--remount-ro', '/dev', '--remount-ro', '/'],
      // An inherited descriptor could be reopened for writing through /proc; a read-only mount cannot.
      ...['/bin/sh', '-c', stdin ? 'exec "$@" </given/stdin' : 'exec "$@"', 'sh', ...limited],
    ];
  }
}

function isolationArguments(): string[] {
  const system = SYSTEM_FOLDERS.flatMap((path) => {
    const entry = lstatSync(path, { throwIfNoEntry: false });
    if (!entry) return [];
    return entry.isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path];
  });
  const settings = readdirSync('/etc')
    .filter((name) => TOOL_SETTINGS.test(name))
    .flatMap((name) => ['--ro-bind', `/etc/${name}`, `/etc/${name}`]);
  return [
    ...['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...system,
    ...settings,
    ...['--proc', '/proc', '--dev', '/dev', '--size', `${TEMPORARY_BYTES}`, '--tmpfs', '/tmp'],
  ];
}

function limitArguments({ seconds, memoryBytes, outputBytes }: RunLimits): string[] {
  return [
    // Java and WebAssembly reserve far more address space than they use, so the limit is on data.
    `--data=${memoryBytes}`,
    `--fsize=${outputBytes + 1}`,
    `--cpu=${Math.ceil(seconds) + 1}`,
    // Contest solvers recurse deeply.
    `--stack=${64 * 2 ** 20}:`,
    '--core=0',
  ];
}

/** The folder above a tool's `bin`, which holds its libraries; just the tool where that would be somebody's home. */
function homeOf(tool: string): string {
  const home = dirname(dirname(tool));
  return isInside(homedir(), home) || home === sep ? tool : home;
}

function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder + sep);
}

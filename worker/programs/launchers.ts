// The two ways to start a program: by a shell that stays inside bubblewrap, or as a child of the worker.

import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, dirname } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { type Confinement, INSIDE, type Sandbox } from './sandbox.ts';
import { ShellState } from './shell-state.ts';
import { killAll } from './watch.ts';

export interface Launcher {
  /** The top of the running program's tree of processes. */
  readonly pid: number | undefined;
  /** Whether the last run left no process behind and changed nothing that the next would inherit. */
  readonly canRunAgain: boolean;
  /** Resolves to the exit code. `hasBegun` is false if anything failed before the program was reached. */
  run(command: string[], stdin: string | null): Promise<{ code: number; hasBegun: boolean }>;
  close(): Promise<unknown>;
}

/** Starts a command inside its wrappers. A path among `streams` is opened for it. */
function spawnConfined(sandbox: Sandbox, command: string[], confinement: Confinement, streams: Stream[]): ChildProcess {
  const [file = '', ...rest] = sandbox.wrap(command, confinement);
  const stdio = streams.map((one, index) => (typeof one === 'object' ? openSync(one.path, index ? 'w' : 'r') : one));
  try {
    return spawn(file, rest, {
      cwd: confinement.folder,
      env: {
        PATH: [dirname(confinement.tool.path), '/usr/local/bin', '/usr/bin', '/bin'].join(delimiter),
        LANG: 'C.UTF-8',
        // Python 2 does not start without a home, and the sandbox has no list of users to find one in.
        ...(sandbox.isolated && { HOME: '/tmp' }),
      },
      stdio: stdio as StdioOptions,
      detached: process.platform !== 'win32',
    });
  } finally {
    for (const [index, one] of stdio.entries()) if (typeof streams[index] === 'object') closeSync(one as number);
  }
}

type Stream = 'pipe' | 'ignore' | number | { path: string };

async function exitCodeOf(child: ChildProcess): Promise<number> {
  const [code, signal] = (await once(child, 'close')) as [number | null, NodeJS.Signals];
  return code ?? 128 + constants.signals[signal];
}

const REFUSE_UNRUNNABLE = '[ -x "$1" ] || { echo "$1 cannot be run" >&2; exit 126; }';

/** Without isolation nothing proves that a program is over, so each run has a process and a box of its own. */
export class ChildLauncher implements Launcher {
  pid: number | undefined;
  readonly canRunAgain = false;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly confinement: Confinement,
    private readonly stderr: number,
  ) {}

  async run(command: string[], stdin: string | null): ReturnType<Launcher['run']> {
    // The last step says on descriptor 3 that every wrapper has done its part. Windows has no wrappers and no shell.
    const announces = process.platform !== 'win32';
    const announcer = announces ? ['/bin/sh', '-c', `${REFUSE_UNRUNNABLE}; echo >&3; exec "$@" 3>&-`, 'sh'] : [];
    const child = spawnConfined(this.sandbox, [...announcer, ...command], this.confinement, [
      stdin ? { path: stdin } : 'ignore',
      { path: this.confinement.stdoutPath },
      this.stderr,
      announces ? 'pipe' : 'ignore',
    ]);
    this.pid = child.pid;
    let hasBegun = !announces;
    (child.stdio[3] as Readable | null)?.on('data', () => {
      hasBegun = true;
    });
    const code = await exitCodeOf(child);
    if (child.pid) killAll(child.pid);
    return { code, hasBegun };
  }

  async close(): Promise<void> {}
}

/** A process that runs from a file which it may not read cannot be traced or written to by its children. */
const START_SHELL = `[ -x ${INSIDE.lockedShell} ] && exec ${INSIDE.lockedShell} -s; exec /bin/sh -s`;

/**
 * The shell's `read` makes a system call for each byte, which is slow beside a quick checker. So the kernel's table is
 * run as a script. Its heading begins with `key`, which succeeds. An entry holds only numbers, and fails as an unknown command.
 */
const HAS_ENTRY = `key() { :; }
has_entry() { [ -e "/proc/sysvipc/$1" ] && ! PATH=/dev/null command . "/proc/sysvipc/$1"; }`;

/**
 * The shell is the sandbox's first process, so no program can signal it, and its end is the end of all others.
 * It stays for another run only if it is locked, and the last one left no process, shared memory, semaphore or queue.
 * A run says `begun` once it has its process and its streams, so a failure to get those is never taken for its exit code.
 * Both outputs are opened anew, so that no flags pass from run to run. `<>` neither appends nor truncates, which is slow.
 */
const SCRIPT = `exec 3>&2 2>/dev/null
(: </proc/1/mem) && locked=false || locked=true
echo "locked $locked"
${HAS_ENTRY}
run() {
  stdin=$1; shift
  { ${REFUSE_UNRUNNABLE}; } 2>&3
  (exec 4>&1 2>>/proc/self/fd/3 <"$stdin" 1<>${INSIDE.stdout} && echo begun >&4 && exec "$@" 3>&- 4>&-)
  code=$?
  if ! $locked || kill -0 -1 || has_entry shm || has_entry sem || has_entry msg; then exit $code; fi
  echo $code
}
`;

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Setting up bubblewrap takes several times as long as a quick checker, so one shell starts run after run in it. */
export class ShellLauncher implements Launcher {
  canRunAgain = false;
  private readonly child: ChildProcess;
  private readonly exited: Promise<number>;
  private readonly lines: AsyncIterator<string>;
  private isLocked: boolean | undefined;
  private state: ShellState | null = null;

  constructor(sandbox: Sandbox, confinement: Confinement, stderr: number) {
    this.child = spawnConfined(sandbox, ['/bin/sh', '-c', START_SHELL], confinement, ['pipe', 'pipe', stderr]);
    this.exited = exitCodeOf(this.child).finally(() => {
      this.canRunAgain = false;
    });
    this.exited.catch(() => {});
    this.lines = createInterface(this.child.stdout as Readable)[Symbol.asyncIterator]();
    // A shell that has ended is found out by its exit.
    this.child.stdin?.on('error', () => {}).write(SCRIPT);
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** Resolves once the sandbox is set up, or has failed to be. Without this call, the shell serves only one run. */
  async prepareForReuse(): Promise<void> {
    await this.ready();
    this.state = new ShellState(this.pid);
  }

  async run(command: string[], stdin: string | null): ReturnType<Launcher['run']> {
    this.canRunAgain = false;
    this.child.stdin?.write(`run ${[stdin ?? '/dev/null', ...command].map(quoted).join(' ')}\n`);
    await this.ready();
    const first = await this.nextLine();
    const hasBegun = first === 'begun';
    if (first !== undefined && !hasBegun) return { code: Number(first), hasBegun };
    const code = this.isLocked ? await this.nextLine() : undefined;
    if (code === undefined) {
      // The program could speak for a shell that is not locked, so nothing more of that is read.
      await this.lines.return?.();
      this.child.stdout?.destroy();
      return { code: await this.exited, hasBegun };
    }
    this.canRunAgain = this.state?.isUnchanged ?? false;
    return { code: Number(code), hasBegun };
  }

  close(): Promise<unknown> {
    this.state?.close();
    this.child.stdin?.end();
    return this.exited.catch(() => {});
  }

  private async ready(): Promise<void> {
    this.isLocked ??= (await this.nextLine()) === 'locked true';
  }

  private async nextLine(): Promise<string | undefined> {
    return (await this.lines.next()).value;
  }
}

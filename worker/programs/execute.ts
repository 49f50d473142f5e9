import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, open, statfs } from 'node:fs/promises';
import { constants } from 'node:os';
import { delimiter, dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Unavailable } from '../../common/blobs/blobs.ts';
import { formatBytes } from '../../common/format-bytes.ts';
import { ProgramFault } from '../../common/programs/program.ts';
import { collectErrorOutput } from './error-output.ts';
import type { Confinement, Sandbox } from './sandbox.ts';
import { measureFolder, measureProcessTree, sizeOf } from './usage.ts';

const MAX_PROCESSES = 64;
const WATCH_EVERY_MS = 100;

export interface Ending {
  /** As a shell reports it: 128 plus the signal's number for a process that a signal ended. */
  code: number;
  /** The limit that the program broke, as a phrase that follows the program's name. */
  excess: string | null;
  stderr: string;
}

/** Runs a command to its end, within its limits, and leaves nothing of it running. It throws if it never began. */
export async function execute(
  sandbox: Sandbox,
  command: string[],
  confinement: Confinement,
  stdoutPath: string,
): Promise<Ending> {
  const { limits, folder, temporaryFolder, stdin, tool } = confinement;
  await mkdir(temporaryFolder);
  const [file = '', ...rest] = sandbox.wrap(command, confinement);
  const input = stdin && !sandbox.isolated ? await open(stdin, 'r') : null;
  const output = await open(stdoutPath, 'w');
  try {
    const child = spawn(file, rest, {
      cwd: folder,
      env: {
        PATH: [dirname(tool.path), '/usr/local/bin', '/usr/bin', '/bin'].join(delimiter),
        LANG: 'C.UTF-8',
        // Python 2 does not start without a home, and the sandbox has no list of users to find one in.
        ...(sandbox.isolated && { HOME: '/tmp' }),
      },
      stdio: [input?.fd ?? 'ignore', output.fd, 'pipe', sandbox.announcesStart ? 'pipe' : 'ignore'],
      detached: process.platform !== 'win32',
    });
    const stderr = collectErrorOutput(child);
    const started = sandbox.announcesStart ? saysAnything(child.stdio[3] as Readable) : true;
    const finished = new AbortController();
    const watching = watch(child, confinement, stdoutPath, finished.signal);
    const [code, signal] = (await once(child, 'exit').finally(() => finished.abort())) as [
      number | null,
      NodeJS.Signals,
    ];
    let excess = await watching;
    // Many programs ignore a failed write, and would leave half an answer behind a clean exit.
    if ((await statfs(folder)).bavail === 0) throw new Unavailable('The disk is full.');
    const ending = code ?? 128 + constants.signals[signal];
    if ((await sizeOf(stdoutPath)) > limits.outputBytes) excess ??= tooMuchOutput(confinement);
    if (ending === 128 + constants.signals.SIGXCPU) excess ??= tooSlow(confinement);
    const result = { code: ending, excess, stderr: await stderr() };
    if (excess || (await started)) return result;
    throw new ProgramFault(
      `A program could not be started, as its sandbox ${describeEnding(result)}\nRun linejudge doctor on the worker's machine.`,
      false,
    );
  } finally {
    await input?.close();
    await output.close();
  }
}

function saysAnything(pipe: Readable): Promise<boolean> {
  return new Promise((resolve) => {
    pipe.once('data', () => resolve(true));
    for (const end of ['close', 'error']) pipe.on(end, () => resolve(false));
  });
}

const tooSlow = ({ limits }: Confinement): string => `ran past the time limit of ${limits.seconds} s`;
const tooMuchOutput = ({ limits }: Confinement): string => `wrote more than ${formatBytes(limits.outputBytes)}`;

/** Waits for the program to end or to break a limit, kills whatever is left of it, and names the limit. */
async function watch(
  child: ChildProcess,
  confinement: Confinement,
  stdoutPath: string,
  finished: AbortSignal,
): Promise<string | null> {
  const { pid } = child;
  if (pid === undefined) return null;
  const { limits, folder, temporaryFolder } = confinement;
  const deadline = performance.now() + limits.seconds * 1000;
  let pids: number[] = [];
  let excess: string | null = null;
  while (!excess && (await sleep(WATCH_EVERY_MS, true, { signal: finished }).catch(() => false))) {
    const usage = await measureProcessTree(pid, MAX_PROCESSES);
    const inFolders = (await measureFolder(folder)) + (await measureFolder(temporaryFolder));
    const written = Math.max(await sizeOf(stdoutPath), inFolders);
    pids = usage.pids;
    if (pids.length > MAX_PROCESSES) excess = `started more than ${MAX_PROCESSES} processes`;
    else if (usage.residentBytes > limits.memoryBytes)
      excess = `used more than ${formatBytes(limits.memoryBytes)} of memory`;
    else if (written > limits.outputBytes) excess = tooMuchOutput(confinement);
    else if (performance.now() > deadline) excess = tooSlow(confinement);
    else if (limits.cancelled?.aborted) excess = 'was stopped';
  }
  for (const target of [-pid, ...(excess ? pids : [])]) {
    try {
      process.kill(target, 'SIGKILL');
    } catch {
      // The process has already ended.
    }
  }
  return excess;
}

/** Why a run that should have exited cleanly did not, to follow the program's name. */
export function describeEnding({ code, excess, stderr }: Ending): string {
  const signal = Object.entries(constants.signals).find(([, number]) => number === code - 128)?.[0];
  const how = excess ?? (signal ? `was ended by ${signal}` : `exited with code ${code}`);
  return stderr ? `${how}. It wrote:\n${stderr}` : `${how}.`;
}

/** Whether something other than the program or the judge killed it, as when the system runs out of memory. */
export function wasKilledFromOutside({ code, excess }: Ending): boolean {
  return !excess && [constants.signals.SIGKILL, constants.signals.SIGTERM].includes(code - 128);
}

// Holds a running program to the limits that no wrapper can set.

import { formatBytes } from '../../common/format-bytes.ts';
import type { RunLimits } from '../../common/programs/program.ts';
import { measureFolder, measureProcessTree, sizeOf } from './usage.ts';

const MAX_PROCESSES = 64;
const WATCH_EVERY_MS = 100;

export const tooSlow = ({ seconds }: RunLimits): string => `ran past the time limit of ${seconds} s`;
export const tooMuchMemory = ({ memoryBytes }: RunLimits): string =>
  `used more than ${formatBytes(memoryBytes)} of memory`;
export const tooMuchOutput = ({ outputBytes }: RunLimits): string => `wrote more than ${formatBytes(outputBytes)}`;

/** Kills a process's group, and these others. */
export function killAll(leader: number, others: number[] = []): void {
  for (const target of [-leader, ...others]) {
    try {
      process.kill(target, 'SIGKILL');
    } catch {
      // The process has already ended.
    }
  }
}

/** Kills the tree below `pid` if it breaks a limit. The returned function ends the watch, and names that limit. */
export function watch(
  pid: number,
  limits: RunLimits,
  written: { folders: string[]; stdoutPath: string; stderr: { size: number } },
): () => Promise<string | null> {
  const deadline = performance.now() + limits.seconds * 1000;
  let excess: string | null = null;
  let looking: Promise<void> | null = null;
  const look = async (): Promise<void> => {
    const { pids, residentBytes } = await measureProcessTree(pid, MAX_PROCESSES);
    let inFolders = 0;
    for (const folder of written.folders) inFolders += await measureFolder(folder);
    const bytes = Math.max(inFolders, await sizeOf(written.stdoutPath), written.stderr.size);
    if (pids.length > MAX_PROCESSES) excess ??= `started more than ${MAX_PROCESSES} processes`;
    else if (residentBytes > limits.memoryBytes) excess ??= tooMuchMemory(limits);
    else if (bytes > limits.outputBytes) excess ??= tooMuchOutput(limits);
    else if (performance.now() > deadline) excess ??= tooSlow(limits);
    else if (limits.cancelled?.aborted) excess ??= 'was stopped';
    if (excess) killAll(pid, pids);
    looking = null;
  };
  const timer = setInterval(() => {
    looking ??= look();
  }, WATCH_EVERY_MS);
  return async () => {
    clearInterval(timer);
    await looking;
    return excess;
  };
}

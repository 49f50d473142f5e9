import { lstat, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface TreeUsage {
  pids: number[];
  residentBytes: number;
}

const orEmpty = (): string => '';

/** Limits set by prlimit hold for each process alone, so the whole tree is watched too. Works only on Linux. */
export async function measureProcessTree(root: number, maxProcesses: number): Promise<TreeUsage> {
  const pids = [root];
  let residentBytes = 0;
  for (const pid of pids) {
    if (pids.length > maxProcesses) break;
    const status = await readFile(`/proc/${pid}/status`, 'latin1').catch(orEmpty);
    for (const [, kibibytes] of status.matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm)) {
      residentBytes += Number(kibibytes) * 1024;
    }
    for (const thread of await readdir(`/proc/${pid}/task`).catch(() => [])) {
      const children = await readFile(`/proc/${pid}/task/${thread}/children`, 'latin1').catch(orEmpty);
      pids.push(...children.split(' ').filter(Boolean).map(Number));
    }
  }
  return { pids, residentBytes };
}

/** Each entry counts as at least a disk block, so that endless empty files reach the limit too. */
export async function measureFolder(folder: string): Promise<number> {
  let bytes = 0;
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = join(folder, entry.name);
    bytes += 4096 + (entry.isDirectory() ? await measureFolder(path) : await sizeOf(path));
  }
  return bytes;
}

export function sizeOf(path: string): Promise<number> {
  return lstat(path).then(
    ({ size }) => size,
    () => 0,
  );
}

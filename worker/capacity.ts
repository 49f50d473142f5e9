// What this machine, or the container that the worker is in, has to give.

import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { posix } from 'node:path';

export interface Capacity {
  cores: number;
  memoryBytes: number;
}

function textOf(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}

/** The whole cores that a control group and those above it allow. `cpu.max` holds a quota, or "max", and its period. */
export function coresAllowed(root: string, group: string): number {
  const [quota, period] = textOf(posix.join(root, group, 'cpu.max')).split(' ');
  const own = Number(quota) / Number(period) || Number.POSITIVE_INFINITY;
  return Math.min(Math.floor(own), group === '/' ? own : coresAllowed(root, posix.dirname(group)));
}

export function readCapacity(): Capacity {
  const group = /^0::(\/.*)/m.exec(textOf('/proc/self/cgroup'))?.[1] ?? '/';
  return {
    cores: Math.min(availableParallelism(), coresAllowed('/sys/fs/cgroup', group)),
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY),
  };
}

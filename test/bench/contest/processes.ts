import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { descendantsOf } from '../../support/command.ts';

const MS_PER_TICK = 10;

function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** Of a process and all that it has started. Pages that they share count once for each. */
export function residentBytes(pid: number): number {
  const own = (id: number) => 1024 * Number(/VmRSS:\s*(\d+)/.exec(procFile(id, 'status'))?.[1] ?? 0);
  return descendantsOf(pid).reduce((sum, child) => sum + own(child.pid), own(pid));
}

export async function peakBytesDuring(pid: number, work: () => unknown): Promise<number> {
  let peak = residentBytes(pid);
  const sampler = setInterval(() => {
    peak = Math.max(peak, residentBytes(pid));
  }, 250);
  try {
    await work();
  } finally {
    clearInterval(sampler);
  }
  return peak;
}

/** Processor time that the server itself, and the processes below it, spend on `work`. Noise moves it less than a rate. */
export async function processorMsDuring(pid: number, work: () => unknown) {
  const used = (id: number) => {
    const [user, system] = procFile(id, 'stat').split(') ')[1]?.split(' ').slice(11, 13) ?? [0, 0];
    return (Number(user) + Number(system)) * MS_PER_TICK;
  };
  const sample = () => [used(pid), descendantsOf(pid).reduce((sum, child) => sum + used(child.pid), 0)];
  const before = sample();
  await work();
  const [server, below] = sample().map((after, index) => after - before[index]);
  return { server, below };
}

export async function startBareExpress() {
  const child = fork(new URL('./bare-express.js', import.meta.url), { execArgv: [] });
  const [port] = await once(child, 'message');
  return { url: `http://127.0.0.1:${port}`, pid: child.pid, stop: () => child.kill() };
}

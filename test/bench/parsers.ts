import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { changed, changesTo } from '../fuzz/changes.ts';
import { ms, report } from './contest/figures.ts';

const CHANGES = 30;
const LENGTHS = [625, 2500, 10_000, 40_000];
/** Four times the input takes 4 times as long if the parser is linear, and 16 times if it is quadratic. */
const MAX_GROWTH = 10;
/** Below this, collecting garbage decides the time. */
const NOTICEABLE_MS = 150;

async function cpuMs(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Tries longer and longer inputs, and stops at the first whose time has grown too fast, as the next could take minutes. */
async function timeGrowth(timeAt) {
  let last = Number.POSITIVE_INFINITY;
  for (const length of LENGTHS) {
    const isTooSlow = (time: number) => time > NOTICEABLE_MS && time > MAX_GROWTH * last;
    const first = await timeAt(length);
    const time = isTooSlow(first) ? Math.min(first, await timeAt(length)) : first;
    if (isTooSlow(time)) return { time, fault: `GROWS FROM ${ms(last)} TO ${ms(time)} at ${length} characters` };
    last = time;
  }
  return { time: last, fault: null };
}

async function fuzz({ name, sample, read }, changes: number) {
  const faults = [];
  let longest = 0;
  for (const change of changesTo(sample, changes, 2)) {
    const { time, fault } = await timeGrowth((length) => cpuMs(() => read(changed(sample, change, length)))).catch(
      (error) => ({ time: 0, fault: `FAILS WITH ${error}` }),
    );
    longest = Math.max(longest, time);
    if (fault) faults.push(`${fault} on ${JSON.stringify(change)}`);
  }
  report(name, ` at most ${ms(longest)}`);
  for (const fault of faults) console.log(`    ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}

/** Fuzzes each parser, and fails if one crashes or its time grows much faster than its input. */
export async function benchmarkParsers({ scale }: { scale: number }) {
  const { fuzzTargets } = await import('../fuzz/targets.ts');
  const folder = mkdtempSync(join(tmpdir(), 'linejudge-bench-'));
  console.log(`\nparsers: CPU time for ${LENGTHS.at(-1)} characters, over ${CHANGES * scale} changes to each sample`);
  try {
    for (const target of await fuzzTargets(folder)) await fuzz(target, CHANGES * scale);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { changed, changesTo } from '../fuzz/changes.ts';
import { ms, report } from './contest/figures.ts';

const CHANGES = 30;
const [SHORT, LONG] = [10_000, 40_000];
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

async function fuzz({ name, sample, read }, changes: number) {
  const faults = [];
  let longest = 0;
  for (const change of changesTo(sample, changes, 2)) {
    const timeAt = (length) => cpuMs(() => read(changed(sample, change, length)));
    try {
      const long = await timeAt(LONG);
      longest = Math.max(longest, long);
      if (long < NOTICEABLE_MS) continue;
      const [short, again] = [await timeAt(SHORT), Math.min(long, await timeAt(LONG))];
      if (again >= NOTICEABLE_MS && again > MAX_GROWTH * short)
        faults.push(`GROWS FROM ${ms(short)} TO ${ms(again)} on ${JSON.stringify(change)}`);
    } catch (error) {
      faults.push(`FAILS WITH ${error} on ${JSON.stringify(change)}`);
    }
  }
  report(name, ` at most ${ms(longest)}`);
  for (const fault of faults) console.log(`    ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}

/** Fuzzes each parser, and fails if one crashes or its time grows much faster than its input. */
export async function benchmarkParsers({ scale }: { scale: number }) {
  const { fuzzTargets } = await import('../fuzz/targets.ts');
  const folder = mkdtempSync(join(tmpdir(), 'linejudge-bench-'));
  console.log(`\nparsers: CPU time for ${LONG} characters, over ${CHANGES * scale} changes to each sample`);
  try {
    for (const target of await fuzzTargets(folder)) await fuzz(target, CHANGES * scale);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

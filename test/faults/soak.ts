import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { FAULTS, pathWithoutIsolation, seededRandom } from './faults.ts';
import { mountSmallDisk, Rig } from './rig.ts';
import { Traffic } from './traffic.ts';

const number = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({ options: { seed: number('1'), faults: number('100'), uploads: number('10000') } });

const scratch = mkdtempSync(join(tmpdir(), 'linejudge-soak-'));
const data = join(scratch, 'data');
mkdirSync(data);
const unmount = mountSmallDisk(data, 512);
if (!unmount) console.log('SKIPPED: filling the disk, which needs the right to mount a tmpfs.');
const names = Object.keys(FAULTS).filter((name) => unmount || name !== 'fill the disk');

const rig = await Rig.start(data, { PATH: pathWithoutIsolation(join(scratch, 'bin')) });
let traffic;
try {
  traffic = await Traffic.start(rig, seededRandom(`uploads ${values.seed}`), 6, 120);
  const choose = seededRandom(`faults ${values.seed}`);
  const recoveries = new Map(names.map((name) => [name, []]));
  for (let done = 0; done < Number(values.faults) || traffic.acknowledged.size < Number(values.uploads); done++) {
    // Each fault comes once before chance takes over.
    const name = names[done] ?? names[Math.floor(choose() * names.length)];
    await traffic.flows();
    await FAULTS[name](rig, traffic);
    const ms = await traffic.recovers();
    await traffic.standingsMatch();
    recoveries.get(name).push(ms);
    console.log(
      `${done + 1}. ${name}: every verdict within ${(ms / 1000).toFixed(1)} s; ${traffic.acknowledged.size} uploads so far`,
    );
  }
  assert.deepEqual(
    [...traffic.refusals.keys()].filter((code) => code !== 'unreachable' && code !== 'disk-full'),
    [],
  );
  console.table(
    [...recoveries].map(([fault, times]) => ({
      fault,
      times: times.length,
      'slowest recovery (s)': Math.round(Math.max(0, ...times) / 100) / 10,
    })),
  );
  console.log(
    `Seed ${values.seed}: all ${traffic.acknowledged.size} acknowledged uploads have their one right verdict.`,
  );
} finally {
  await traffic?.stop();
  await rig.stop();
  unmount?.();
  rmSync(scratch, { recursive: true });
}

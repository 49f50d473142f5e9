import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { coresAllowed } from '../../worker/capacity.ts';
import { IdleCores } from '../../worker/idle-cores.ts';
import { scratchFolder } from '../support/judge.ts';

/** Shares out eight items that need 10 bytes each. Lists each try as its item, and how many were under way at its start. */
async function triesOn(capacity, starving = -1) {
  const tries = [];
  let underWay = 0;
  await new IdleCores(() => 1, capacity).share(8, 10, async (index) => {
    tries.push({ index, underWay: ++underWay });
    await sleep(1);
    underWay--;
    return index === starving ? 'starved' : 'done';
  });
  return tries;
}

it.each([
  [4, 100, 4],
  [4, 25, 2],
  [4, 5, 1],
  [0, 100, 1],
])('%i cores and %i bytes serve %i runs at once', async (cores, memoryBytes, expected) => {
  const tries = await triesOn({ cores, memoryBytes });
  expect([tries.length, Math.max(...tries.map(({ underWay }) => underWay))]).toEqual([8, expected]);
});

it.each([0, 1])('item %i, which starves beside a borrowed core, is tried once more, alone', async (index) => {
  const tries = await triesOn({ cores: 2, memoryBytes: 100 }, index);
  expect(tries.slice(8)).toEqual([{ index, underWay: 1 }]);
  expect(tries[7].underWay).toBe(1);
});

it('an item that starves alone is not tried again', async () =>
  expect(await triesOn({ cores: 1, memoryBytes: 100 }, 1)).toHaveLength(8));

it('the tightest quota of a control group and those above it counts', () => {
  const root = scratchFolder();
  mkdirSync(join(root, 'slice/judge'), { recursive: true });
  writeFileSync(join(root, 'slice/judge/cpu.max'), 'max 100000\n');
  expect(coresAllowed(root, '/slice/judge')).toBe(Number.POSITIVE_INFINITY);
  writeFileSync(join(root, 'slice/cpu.max'), '250000 100000\n');
  expect(coresAllowed(root, '/slice/judge')).toBe(2);
});

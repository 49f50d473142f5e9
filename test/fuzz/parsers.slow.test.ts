import { expect, it } from 'vitest';
import { scratchFolder } from '../support/judge.ts';
import { changed, changesTo } from './changes.ts';
import { fuzzTargets } from './targets.ts';

it.each(await fuzzTargets(scratchFolder()))('$name is taken or refused, however it is changed', async (target) => {
  const { sample, read } = target;
  expect(await read(sample)).toBe(true);
  for (const change of changesTo(sample, 25, 1))
    for (const length of [1, 2000])
      await expect(read(changed(sample, change, length)), JSON.stringify(change)).resolves.toBeTypeOf('boolean');
});

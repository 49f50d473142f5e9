import { expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { watch } from '../support/stream.ts';

const site = await judgeForFile();
const { admin, stranger } = site;

it('more searches than a scoreboard keeps views of are each kept up to date', async () => {
  const ada = await admin.newContestant('ada', { affiliation: 'x'.repeat(100) });
  await ada.submit('practice/sahara', { small: 'wrong' });
  const searches = Array.from({ length: 300 }, (_, n) => `${'X'.repeat(n % 90)}${'x'.repeat(1 + Math.floor(n / 90))}`);
  const watching = (search) => watch(stranger, `/contests/practice/live?board=1&search=${search}`);
  const [byNewName, ...streams] = await Promise.all(['lovelace', ...searches].map(watching));
  const showing = (text) => streams.filter((events) => JSON.stringify(events).includes(text)).length;
  await expect.poll(() => showing('ada')).toBe(300);
  expect(byNewName[0].data.order).toEqual([]);

  await admin.api('PATCH', '/users/ada', { name: 'Lovelace' });
  await expect.poll(() => showing('Lovelace')).toBe(300);
  await expect.poll(() => byNewName.at(-1).data?.order).toEqual([['ada', 1]]);
});

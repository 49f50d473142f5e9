import { expect, it } from 'vitest';
import { cachedRows } from '../../server/domain/contests/cached-rows.ts';
import { judgeForFile } from '../support/judge.ts';

const site = await judgeForFile();
const { admin, app } = site;
const read = () => cachedRows(app, 'SELECT name FROM contests WHERE slug = ?', 'practice');
const rename = (name) => app.db.run('UPDATE contests SET name = ?', name);

it('keeps rows until their table is written to, and never keeps what was rolled back', () => {
  expect(read()).toBe(read());
  rename('Changed');
  expect(read()).toEqual([{ name: 'Changed' }]);
  const undone = () =>
    app.db.transaction(() => {
      rename('Undone');
      throw new Error(read()[0].name);
    });
  expect(undone).toThrow('Undone');
  expect(read()).toEqual([{ name: 'Changed' }]);
});

it("shows on a contestant's page each change to what has been kept for it", async () => {
  await site.newContest('cup', ['sahara']);
  const ada = await admin.newContestant('ada');
  const page = async () => (await ada.get('/contests/cup/problems/sahara')).text;
  const { id } = await ada.submit('cup/sahara', { small: 'wrong' });
  const entry = '/contests/cup/contestants/ada';
  const changes = [
    [`/submissions/${id + 1}"`, () => ada.submit('cup/sahara', { small: 'wrong again' })],
    ['>set aside<', () => admin.api('PUT', `/submissions/${id}/set-aside`, { reason: 'Copied' })],
    ['is adjusted', () => admin.api('POST', `${entry}/adjustments`, { problem: 'sahara', amount: 1, reason: 'Late' })],
    ['role="alert" hidden', () => ada.get('/contests/cup/messages')],
    ['Lunch is here', () => admin.api('POST', '/contests/cup/messages', { text: 'Lunch is here' })],
    ['role="alert" hidden', () => ada.get('/contests/cup/messages')],
  ];
  for (const [sign, change] of changes) {
    expect(await page()).not.toContain(sign);
    await change();
    expect(await page()).toContain(sign);
  }
});

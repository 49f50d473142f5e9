import { describe, expect, it } from 'vitest';
import { decimalsFor } from '../../common/decimals.ts';
import { POINT } from '../../common/verdict.ts';
import { earnedPoints, fixed, gain } from '../../common/words/quantities.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { changeRules } from '../support/problems.ts';
import { makeValuedProblem, scoresOn } from '../support/values.ts';

it.each([
  [[100, 40], '100 40'],
  [[100, 12.5], '100.0 12.5'],
  [[200, 166.666667], '200.00 166.67'],
  [[166.666667, 166.666667], '166.67 166.67'],
  [[166.6667, 166.6664, 1], '166.667 166.666 1.000'],
  [[1.005, -2.675], '1.01 -2.68'],
  [[0.1 + 0.2, 0.3], '0.3 0.3'],
  [[2e-9, 1e-9], '0.000000002 0.000000001'],
  [[100, 0.0004], '100.00 0.0004'],
  [[1e300, 0.5], '1e+300 0.5'],
])('the column %j reads %s', (amounts, shown) => {
  const decimals = decimalsFor(amounts, 2);
  expect(amounts.map((amount) => fixed(amount, decimals)).join(' ')).toBe(shown);
});

it('a gain is rounded, but never to nothing', () => {
  expect([gain(9485.832656 * POINT), gain(-400), earnedPoints((500 / 3) * POINT)].join(' ')).toBe(
    '+9,485.83 −0.0004 166.67 points',
  );
});

describe('a scoreboard', async () => {
  const site = await judgeForFile();
  const { admin, stranger, iso } = site;
  const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));
  await makeValuedProblem(site, 'low', 'min');
  await site.newContest('cup', ['low'], { rule: 'relative', freeze: iso(30), end: iso(60) });
  const page = async (who, query = '') => (await who.get(`/contests/cup/scoreboard${query}`)).text;
  const figures = async () =>
    [...(await page(stranger)).matchAll(/class="(?:total|valued)">([^<]*)/g)].map(([, one]) => one);
  const awards = async (who, query = '') =>
    [...(await page(who, query)).matchAll(/<bdi>(\w+)<\/bdi><small class="award [^>]*>([^<]*)/g)].map(
      ([, name, title]) => `${name}: ${title}`,
    );

  it('gives totals and cells the same decimals, while the API stays exact', async () => {
    await ada.submit('cup/low', { a: '2', b: '2' });
    await bo.submit('cup/low', { a: '2', b: '3' });
    expect(await scoresOn(stranger, 'cup')).toEqual(['1 ada 200', '2 bo 166.666667']);
    expect(await figures()).toEqual(['200.00', '200.00', '166.67', '166.67']);
  });

  it('has a gradebook with the same decimals, whose file stays exact', async () => {
    const { text } = await admin.get('/admin/contests/cup/gradebook');
    const marks = [...text.matchAll(/<td class="number">(?:<strong>)?([^<]*)/g)].map(([, mark]) => mark);
    expect(marks).toEqual(['200.00', '200.00', '166.67', '166.67']);
    expect((await admin.get('/contests/cup/gradebook.csv')).text).toContain('166.666667');
  });

  it('has a preview of a rejudge with the same decimals', async () => {
    const { id } = await changeRules(site, 'low', { objective: 'max' });
    const { text } = await admin.get('/admin/problems/low/rejudge');
    expect(text).toContain('200.00 → <strong>166.67</strong>');
    expect(text).toContain('166.67 → <strong>200.00</strong>');
    await admin.post(`/admin/problems/low/rejudge/${id}/cancel`);
  });

  it('leads with the ranking, unless a filter is in use', async () => {
    expect(await page(stranger)).toMatch(/id="board-rows".*id="board-filters"/s);
    expect(await page(stranger, '?search=bo')).toMatch(/id="board-filters".*id="board-rows"/s);
  });

  it('shows awards only to a reader whose board is final', async () => {
    await admin.api('PUT', '/contests/cup/awards', { gold: 1, silver: 1 });
    expect(await awards(admin, '?sight=full')).toEqual([]);
    site.advance(31 * MINUTE);
    await bo.submit('cup/low', { a: '1', b: '1' });
    site.advance(30 * MINUTE);
    const won = ['bo: Gold medal', 'ada: Silver medal'];
    expect(await awards(admin, '?sight=full')).toEqual(won);
    for (const who of [stranger, bo]) expect(await page(who, '?sight=full')).not.toContain('medal');
    await admin.api('PATCH', '/contests/cup/results', { thawed: true });
    await scoresOn(stranger, 'cup');
    expect(await awards(stranger)).toEqual(won);
    await admin.api('PUT', '/contests/cup/awards', { gold: 1, silver: 0 });
    await scoresOn(stranger, 'cup');
    expect(await awards(ada)).toEqual(['bo: Gold medal']);
  });

  it('has a problem whose admin page opens one way to add test cases: the refused one, if there is one', async () => {
    const openWays = ({ text }) => [...text.matchAll(/name="add-tests" open><summary>([^<]*)/g)].map(([, way]) => way);
    expect(openWays(await admin.get('/admin/problems/low'))).toEqual(['One at a time']);
    const refused = await admin.post('/admin/problems/low/test-archive', multipart({ archive: ['no zip', 'a.zip'] }));
    expect(openWays(refused)).toEqual(['Many from a zip']);
  });
});

import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { confirmationIn, formOn, send } from '../support/forms.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { importProblem, makeProblem, settledRejudge } from '../support/problems.ts';
import { ownTests, scoresOn } from '../support/values.ts';

const site = await judgeForFile();
const { admin, stranger, iso } = site;
const [ada, bo, cy] = await Promise.all(['ada', 'bo', 'cy'].map((name) => admin.newContestant(name)));
await admin.newContestant('di');

const TABLE = { input: 'id,x\n1,1\n2,2\n', answer: 'id,y\n1,10\n2,20\n' };
const offBy = (error) => `id,y\n1,${10 + error}\n2,${20 + error}\n`;
const makeTable = (slug, measure, more) =>
  makeProblem(site, slug, { mode: 'table', measure }, { a: { ...TABLE, ...more } });
await Promise.all([makeTable('mae', 'mae'), makeTable('rmse', 'rmse')]);
const late = [{ minutes: 60, share: 0.5 }];

describe('under points, a minimised test case with no target', () => {
  it('is scored against the best value, on the board and on the page', async () => {
    await site.newContest('errors', ['mae'], { rule: 'points' });
    await bo.submit('errors/mae', { a: offBy(8) });
    await ada.submit('errors/mae', { a: offBy(2) });
    await ada.submit('errors/mae', { a: offBy(16) });
    expect(await scoresOn(stranger, 'errors')).toEqual(['1 ada 100', '2 bo 25']);
    expect([await ownTests(ada, 'errors/mae'), await ownTests(bo, 'errors/mae')]).toEqual([
      ['2 of 2: 100'],
      ['8 of 2: 25'],
    ]);
    expect((await ada.api('GET', '/contests/errors')).body.rules[0]).toContain('the best value so far');
  });

  it('lets the shorter plan of Vans lead in the Hash Code format', async () => {
    const { warnings } = await site.newContest('hash', ['vans'], { format: 'hash-code', rule: undefined });
    expect(warnings.join()).not.toContain('target');
    const good = (await admin.answers('vans')).village;
    const stops = Number.parseInt((await ada.input('hash/vans', 'village')).text, 10);
    const oneVanEach = Array.from({ length: stops }, (_, stop) => stop + 1).join('\n');
    const long = await bo.submit('hash/vans', { village: oneVanEach });
    const short = await ada.submit('hash/vans', { village: good });
    expect(long.value).toBeGreaterThan(short.value);
    const rows = await stranger.scoreboard('hash');
    expect(rows).toMatchObject([
      { username: 'ada', score: 100 },
      { score: expect.closeTo((100 * short.value) / long.value, 5) },
    ]);
  });

  it('previews what hiding the holder of the best value does to the others', async () => {
    const home = '/admin/contests/errors/contestants';
    const asked = await send(admin, await formOn(admin, home, `${home}/ada`), { hidden: 'on' });
    expect(asked.text).toContain('bo: score 25 → 100');
    await send(admin, confirmationIn(asked));
    expect((await bo.api('GET', '/contests/errors/messages')).text).toContain('worked out again');
  });

  it('keeps its time penalty when a perfect output is replaced by a worse one', async () => {
    await site.newContest('timed', ['mae'], { rule: 'points', counts: 'last', tieBreak: 'time-sum' });
    site.advance(10 * MINUTE);
    for (const error of [0, 5]) await ada.submit('timed/mae', { a: offBy(error) });
    expect(await stranger.scoreboard('timed')).toMatchObject([{ score: 100, penalty: 10 }]);
  });

  it('is combined as its group says', async () => {
    const files = Object.entries({ a: 'A', b: 'B' }).flatMap(([name, x]) => [
      [`data/secret/${name}.in`, `id,x\n1,${x}\n2,2\n`],
      [`data/secret/${name}.ans`, TABLE.answer],
    ]);
    await importProblem(site, 'least', {
      'problem.yaml': 'problem_format_version: 2025-09\nname: Least\ntype: scoring\n',
      'linejudge.yaml': 'comparison: {mode: table, measure: mae}\n',
      'statement/problem.en.md': 'Predict.',
      'data/secret/test_group.yaml': 'max_score: 60\nscore_aggregation: min\n',
      ...Object.fromEntries(files),
    });
    await site.newContest('least', ['least'], { rule: 'points' });
    await ada.submit('least/least', { a: offBy(1), b: offBy(4) });
    await bo.submit('least/least', { a: offBy(2), b: offBy(1) });
    expect(await scoresOn(stranger, 'least')).toEqual(['1 bo 30', '2 ada 15']);
  });
});

describe('where the best value cannot be scored against', () => {
  const refusalOf = async (reply) => (await reply).body.error?.message;

  it.each([
    ['Values for personal inputs', ['vans'], { personalInputs: true }],
    ['A late upload could', [{ slug: 'mae', dueAt: iso(100) }], { late }],
    ['Which whole submission', ['mae'], { wholeSubmissions: true }],
    ['With own clocks', ['mae'], { durationMinutes: 30 }],
  ])('a new contest and a change are refused: %s', async (why, problems, settings) => {
    await expect(site.newContest('unfair', problems, { rule: 'points', ...settings })).rejects.toThrow(why);
    await site.newContest('fair', problems, { rule: 'points' });
    expect(await refusalOf(admin.api('PATCH', '/contests/fair', settings))).toContain(why);
    await admin.api('PATCH', '/contests/fair', { ...settings, problems: [] });
    expect(await refusalOf(admin.api('PATCH', '/contests/fair', { problems }))).toContain(why);
    await admin.api('DELETE', '/contests/fair');
  });

  it('a timer is refused where the best attempt would count', async () => {
    await site.newContest('attempts', ['vans'], { rule: 'points' });
    const reply = admin.api('PUT', '/contests/attempts/problems/vans/timing', { timed: true });
    expect(await refusalOf(reply)).toContain('Which timed attempt');
  });

  it('a test case with no target waits in the draft, which is refused until it has one', async () => {
    await makeTable('aimed', 'mae', { target: '1' });
    await site.newContest('course', [{ slug: 'aimed', dueAt: iso(100) }], { rule: 'points', late });
    const second = { input: 'id,x\n1,5\n2,6\n', answer: TABLE.answer };
    await admin.api('POST', '/problems/aimed/tests', multipart({ name: 'b', ...second }));
    const draft = await settledRejudge(site, 'aimed');
    expect(draft.warnings).toEqual([expect.stringContaining('In course: aimed is minimised and lacks a target')]);
    expect((await admin.api('POST', `/problems/aimed/rejudge/${draft.id}/apply`)).status).toBe(409);
    await admin.api('PUT', '/problems/aimed/tests/b', multipart({ target: '1' }));
    const mended = await settledRejudge(site, 'aimed');
    if (mended) await admin.api('POST', `/problems/aimed/rejudge/${mended.id}/apply`);
    expect((await ada.api('GET', '/contests/course/problems/aimed')).body.tests).toHaveLength(2);
  });

  it('neither a copy nor more time brings in a test case that was added after the end', async () => {
    await makeTable('grown', 'mae', { target: '1' });
    await site.newContest('past', ['grown'], { rule: 'points', wholeSubmissions: true, end: iso(1) });
    site.advance(2 * MINUTE);
    await admin.addTest('grown', 'b', 'id,x\n1,5\n2,6\n', { answer: TABLE.answer });
    const replies = [
      admin.api('POST', '/contests/past/copy', { name: 'Next', start: iso(100) }),
      admin.api('PATCH', '/contests/past', { end: iso(100) }),
      admin.api('PUT', '/contests/past/contestants/ada', { extensions: { grown: 100 } }),
    ];
    for (const reply of replies) expect(await refusalOf(reply)).toContain('lacks a target');
  });
});

describe('equal points go by value', () => {
  it.each(['relative', 'points'])('under %s, where a perfect result leaves the others none', async (rule) => {
    await site.newContest(rule, ['rmse'], { rule, contestants: ['ada', 'bo', 'cy', 'di'] });
    for (const [who, error] of [
      [cy, 500],
      [bo, 0.1],
      [ada, 0],
    ])
      await who.submit(`${rule}/rmse`, { a: offBy(error) });
    expect(await scoresOn(stranger, rule)).toEqual(['1 ada 100', '2 bo 0', '3 cy 0', '4 di 0']);
  });
});

it('caps the outputs of an ordinary problem by default, and never those of one that is added to be improved', async () => {
  await site.newContest('mixed', ['sahara'], { rule: 'points' });
  await admin.api('PATCH', '/contests/mixed', { problems: ['sahara', 'mae'] });
  const left = async (slug) => (await ada.api('GET', `/contests/mixed/problems/${slug}`)).body.tests.at(-1).remaining;
  expect([await left('sahara'), await left('mae')]).toEqual([50, null]);
  expect((await ada.api('GET', '/contests/mixed')).body.rules).toContain(
    'For A: You may send 50 outputs for each test case.',
  );
});

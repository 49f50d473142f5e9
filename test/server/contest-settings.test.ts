import { afterAll, describe, expect, it } from 'vitest';
import { formOn, sendAndConfirm } from '../support/forms.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { makeValuedProblem, ownTests, scoresOn } from '../support/values.ts';

const site = await openJudge({}, Date.parse('2030-06-01T21:00Z'));
afterAll(() => site.stop());
const { admin, stranger, iso } = site;
const [ada, bo] = await Promise.all(
  ['ada', 'bo'].map((name) => admin.newContestant(name, { affiliation: 'Northfield' })),
);
const ONE = { a: { input: 'In', answer: '1' }, sample: { input: 'S', answer: '1', kind: 'sample' } };
const FINAL_IS_SECOND = `const fs = require('fs');
fs.readFileSync(0, 'utf8').split(' ').forEach((text, at) => fs.writeFileSync(process.argv[4] + ['', 'final_'][at] + 'score.txt', text));
process.exit(42);`;
await Promise.all([
  makeProblem(site, 'p', {}, ONE),
  makeProblem(site, 'q', { title: 'Secret title' }, ONE),
  makeValuedProblem(site, 'low', 'min', { a: 'A' }),
  makeValuedProblem(site, 'twice', 'max', { a: 'A' }, { checker: [FINAL_IS_SECOND, 'c.js'] }),
]);
const codeOf = async (reply) => (await reply).body?.error?.code ?? 'taken';

it.each([
  [{ verdicts: 'after-end', end: null }, 'released after the end'],
  [{ durationMinutes: 5, end: null }, 'opens after the end'],
  [{ counts: 'chosen' }, 'nothing to choose'],
  [{ rule: 'stars', counts: 'chosen' }, 'nothing to choose'],
  [{ rule: 'relative', durationMinutes: 5 }, 'Withhold the verdicts'],
  [{ tieBreak: 'time-sum' }, 'Only the points ranking'],
  [
    {
      problems: [
        { slug: 'p', verdicts: 'after-end' },
        { slug: 'q', after: ['p'] },
      ],
    },
    'tell of a withheld verdict',
  ],
  [
    {
      problems: [
        { slug: 'p', after: ['q'] },
        { slug: 'q', after: ['p'] },
      ],
    },
    'never open',
  ],
  [{ problems: [{ slug: 'p', after: ['q'] }] }, 'not another problem of this contest'],
  [{ problems: [{ slug: 'p', opensAt: '2031-01-01T00:00Z' }] }, 'after the end'],
  [{ rule: undefined }, 'Choose a rule, or a format'],
])('%j is refused', (settings, why) => expect(site.newContest('misfit', ['p'], settings)).rejects.toThrow(why));

describe('own clocks', () => {
  const start = (who) => who.api('POST', '/contests/clocks/start');
  const dueFor = async (who) => (await who.api('GET', '/contests/clocks')).body.dueAt;

  it('show nothing before the start, which counts once', async () => {
    await site.newContest('clocks', ['q'], { durationMinutes: 60, end: iso(100) });
    expect(await codeOf(ada.input('clocks/q', 'a'))).toBe('clock-not-started');
    expect((await ada.get('/contests/clocks')).text).not.toContain('Secret title');
    site.advance(10 * MINUTE);
    await start(ada);
    site.advance(7 * MINUTE);
    await start(ada);
    expect(await dueFor(ada)).toBe(iso(53));
    await ada.submit('clocks/q', { a: '1' });
    expect((await admin.scoreboard('clocks'))[0].penalty).toBe(7);
    expect(await codeOf(admin.api('PATCH', '/contests/clocks', { durationMinutes: 5 }))).toBe('invalid');
  });

  it('end with the contest, plus extra time, and only then open the board', async () => {
    site.advance(73 * MINUTE);
    await start(bo);
    await admin.api('PUT', '/contests/clocks/contestants/bo', { extraMinutes: 5 });
    await admin.api('PUT', '/contests/clocks/contestants/ada', { extraMinutes: 20 });
    expect(await dueFor(bo)).toBe(iso(15));
    site.advance(14 * MINUTE);
    expect(await codeOf(ada.api('GET', '/contests/clocks/scoreboard'))).toBe('scoreboard-closed');
    site.advance(MINUTE);
    expect(await scoresOn(stranger, 'clocks')).toEqual(['1 ada 1', '2 bo 0']);
  });
});

it("a locked problem's title is on no page, nor in a notice", async () => {
  await site.newContest('stages', ['p', { slug: 'q', after: ['p'] }]);
  await admin.addTest('q', 'b', 'New', { answer: '1' });
  const pages = ['', '/scoreboard', '/messages', '/problems/q', '/problems/q/inputs.zip'].map((path) =>
    ada.get(`/contests/stages${path}`),
  );
  const mentions = async () =>
    (await Promise.all([...pages, ada.api('GET', '/contests/stages')])).filter(({ text }) =>
      text.includes('Secret title'),
    ).length;
  expect(await mentions()).toBe(0);
  await ada.submit('stages/p', { a: '1' });
  expect(await mentions()).toBe(1);
  expect(await codeOf(bo.input('stages/q', 'a'))).toBe('problem-locked');
});

it('waits grow, the last repeats, and neither a sample nor a repeat starts or meets one', async () => {
  await site.newContest('waits', ['p'], { wrongWaitSeconds: [10, 60] });
  const waits = [];
  for (const text of ['2', '3', '4']) {
    await ada.submit('waits/p', { a: text });
    await ada.submit('waits/p', { a: text });
    await ada.submit('waits/p', { sample: text });
    expect((await ada.get('/contests/waits/problems/p')).text).toContain('Your next try is in');
    waits.push(Number((await ada.send('waits/p', { a: '1' })).headers.get('retry-after')));
    site.advance(1000 * waits.at(-1));
  }
  expect(waits).toEqual([10, 60, 60]);
});

it("a day's cap starts afresh at the contest's midnight", async () => {
  site.advance(Date.parse('2030-06-02T21:30Z') - site.clock.frozenAt);
  await site.newContest('days', ['p'], { submissionsPerDay: 1, timeZone: 'Europe/Warsaw' });
  await ada.submit('days/p', { a: '2' });
  expect((await ada.send('days/p', { a: '3' })).headers.get('retry-after')).toBe('1800');
  site.advance(30 * MINUTE);
  expect(await codeOf(ada.send('days/p', { a: '3' }))).toBe('taken');
});

it('aliases hide names, usernames and affiliations from all but staff', async () => {
  await site.newContest('masked', ['p'], { aliases: true, end: iso(10) });
  await ada.submit('masked/p', { a: '1' });
  site.advance(10 * MINUTE);
  await admin.api('PATCH', '/contests/masked/results', { thawed: true });
  for (const path of ['scoreboard', 'scoreboard?search=ada', 'results.csv', 'results.json'])
    expect(
      (await stranger.get(`/contests/masked/${path}`)).text.replace('value="ada"', '').replaceAll('search=ada', ''),
    ).not.toMatch(/\bada\b|Northfield/);
  const [{ name }] = await stranger.scoreboard('masked');
  expect((await ada.get('/contests/masked')).text).toContain(name);
  expect((await ada.get('/contests/masked/scoreboard')).text).toContain('<tr class="own">');
  expect(await scoresOn(admin, 'masked')).toEqual(['1 ada 1']);
});

it('a scoreboard for staff shows no best value, nor points that would tell it', async () => {
  await site.newContest('closed', ['low'], { rule: 'relative', scoreboard: 'staff' });
  await Promise.all([ada.submit('closed/low', { a: '10' }), bo.submit('closed/low', { a: '40' })]);
  expect(await ownTests(bo, 'closed/low')).toEqual(['40 of null: null']);
  expect((await bo.get('/contests/closed')).text).not.toContain('You have 25');
  expect((await bo.get('/contests/closed/scoreboard/low')).status).toBe(403);
});

it("a checker's final score ranks from the release, for the output with the best public one", async () => {
  await site.newContest('finals', ['twice'], { rule: 'points', end: iso(10) });
  for (const [who, a] of [
    [ada, '9 2'],
    [ada, '8 7'],
    [bo, '5 3'],
  ])
    await who.submit('finals/twice', { a });
  site.advance(10 * MINUTE);
  expect(await scoresOn(stranger, 'finals')).toEqual(['1 ada 9', '2 bo 5']);
  expect(await scoresOn(admin, 'finals')).toEqual(['1 bo 3', '2 ada 2']);
  await admin.api('PATCH', '/contests/finals/results', { thawed: true });
  expect((await stranger.get('/contests/finals/scoreboard')).text).toMatch(/bo.*▲ 1.*ada.*▼ 1/s);
});

it('the form saves every setting as it was, and a description stays text', async () => {
  const settings = {
    rule: 'points',
    description: '**Bold** <script>',
    tieBreak: 'last-time',
    wrongWaitSeconds: [5, 9],
    durationMinutes: 7,
    unlisted: true,
  };
  const problems = [
    'p',
    { slug: 'q', after: ['p'], sameInputsAs: 'p', opensAt: iso(1.5), weight: 2, verdicts: 'after-end' },
  ];
  await site.newContest('kept', problems, settings);
  const read = async () => (await admin.api('GET', '/contests/kept')).body;
  const before = await read();
  await sendAndConfirm(admin, await formOn(admin, '/admin/contests/kept', '/admin/contests/kept/settings'), {
    name: 'Renamed',
  });
  expect(await read()).toEqual({ ...before, name: 'Renamed' });
  expect((await stranger.get('/contests/kept')).text).toContain('<strong>Bold</strong> &lt;script&gt;');
});

it('shows the table by test case of a locked problem only to those who have unlocked it', async () => {
  for (const slug of ['first', 'second']) await makeProblem(site, slug, {}, { a: { input: slug, answer: '1' } });
  await site.newContest('locked', ['first', { slug: 'second', after: ['first'] }], { rule: 'points' });
  await ada.submit('locked/first', { a: '1' });
  const pages = await Promise.all(
    [ada, bo, stranger, admin].map((who) => who.get('/contests/locked/scoreboard/second')),
  );
  expect(pages.map(({ status }) => status)).toEqual([200, 404, 404, 200]);
});

// Each format, from its start to its released results. The rankings are worked out by hand.
import { afterAll, expect, it } from 'vitest';
import { FORMATS } from '../../server/domain/formats/formats.ts';
import { archived } from '../support/archives.ts';
import { runCommand } from '../support/command.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { DOUBLES, makeGeneratedProblem, makeProblem } from '../support/problems.ts';
import { makeValuedProblem, scoresOn } from '../support/values.ts';

const site = await openJudge({}, Date.parse('2030-12-01T05:00Z'));
afterAll(() => site.stop());
const { admin, stranger, iso } = site;
const [ada, bo, cy] = await Promise.all(['ada', 'bo', 'cy'].map((name) => admin.newContestant(name)));
const SAMPLE = { input: '2', answer: '4', kind: 'sample' };
const worth = (points) => ({ input: 'In', answer: '1', points });
await Promise.all([
  makeProblem(site, 'two', {}, { a: worth('30'), b: { ...worth('70'), input: 'Other' } }),
  makeProblem(site, 'easy', {}, { sample: SAMPLE, full: worth('10') }),
  makeProblem(site, 'hard', {}, { sample: SAMPLE, full: worth('25') }),
  makeValuedProblem(site, 'high', 'max'),
  makeValuedProblem(site, 'low', 'min'),
  makeProblem(
    site,
    'guess',
    { mode: 'table', measure: 'mae' },
    { test: { input: 'id', answer: 'id,y,Usage\n1,0,Public\n2,0,Private' } },
  ),
  makeGeneratedProblem(site, 'double'),
  makeGeneratedProblem(site, 'triple', { solver: DOUBLES.replace('2', '3') }),
]);

const played = new Set();

/** The contest starts now. `at` moves the clock to one of its minutes. */
async function play(format, problems, more = {}) {
  played.add(format);
  const startAt = site.clock.frozenAt;
  const { end } = await site.newContest(format, problems, {
    format,
    rule: undefined,
    contestants: ['ada', 'bo', 'cy'],
    timeZone: 'UTC',
    ...more,
  });
  const at = (minute) => site.advance(startAt + minute * MINUTE - site.clock.frozenAt);
  const allJudged = () => expect.poll(async () => (await stranger.get('/healthz')).body.pending).toBe(0);
  return {
    at,
    async send(minute, who, problem, outputs) {
      at(minute);
      const files = Object.entries({ ...outputs, source: 'print()' }).map(([name, text]) => [name, [text, name]]);
      const reply = await who.send(`${format}/${problem}`, Object.fromEntries(files));
      await allJudged();
      return reply;
    },
    attempt(minute, who, problem) {
      at(minute);
      return who.api('POST', `/contests/${format}/problems/${problem}/attempts`);
    },
    times: async (factor, who, problem) => `${factor * Number((await who.input(`${format}/${problem}`, 'n')).text)}`,
    async release(viewer = stranger) {
      site.advance(Date.parse(end) - site.clock.frozenAt);
      expect((await admin.api('PATCH', `/contests/${format}/results`, { thawed: true })).status).toBe(204);
      const rows = await viewer.scoreboard(format);
      return rows.map(({ rank, username, score, penalty, move }) =>
        [rank, username, score, penalty || '', move ? `(${move})` : ''].filter((part) => part !== '').join(' '),
      );
    },
  };
}

it('classroom', async () => {
  const { send, release } = await play('classroom', ['two']);
  await send(5, ada, 'two', { a: '1', b: '2' });
  await send(6, bo, 'two', { b: '1' });
  expect(await release(cy)).toEqual(['1 bo 70', '2 ada 30', '3 cy 0']);
  for (const path of ['scoreboard', 'results.csv', 'results.json'])
    expect((await stranger.api('GET', `/contests/classroom/${path}`)).status).toBe(403);
  const listedFor = async (who) => (await who.get('/')).text.includes('/contests/classroom');
  expect([await listedFor(stranger), await listedFor(cy)]).toEqual([false, true]);
});

it('ICPC, with a penalty of its own', async () => {
  const { send, release } = await play('icpc', ['easy'], { penaltyMinutes: 5 });
  await send(1, ada, 'easy', { full: '2' });
  await send(10, ada, 'easy', { full: '1' });
  await send(16, bo, 'easy', { full: '1' });
  expect(await release()).toEqual(['1 ada 1 15', '2 bo 1 16', '3 cy 0']);
});

it('olympiad, on own clocks', async () => {
  const { at, send, release } = await play('olympiad', ['two'], { durationMinutes: 60 });
  await ada.api('POST', '/contests/olympiad/start');
  await send(30, ada, 'two', { b: '1' });
  expect((await send(60, ada, 'two', { a: '1' })).status).toBe(403);
  at(100);
  await bo.api('POST', '/contests/olympiad/start');
  await send(110, bo, 'two', { b: '1' });
  expect(await release(admin)).toEqual(['1 bo 70', '2 ada 70', '3 cy 0']);
  expect((await ada.get('/contests/olympiad/scoreboard')).status).toBe(403);
});

it('Hash Code', async () => {
  const { send, release } = await play('hash-code', ['high']);
  await send(1, ada, 'high', { a: '100', b: '5' });
  await send(2, ada, 'high', { a: '90', b: '50' });
  await send(3, bo, 'high', { a: '149' });
  expect(await release()).toEqual(['1 ada 150', '2 bo 149', '3 cy 0']);
});

it('heuristic', async () => {
  const { send, release } = await play('heuristic', ['low']);
  await send(1, ada, 'low', { a: '10', b: '50' });
  await send(2, bo, 'low', { a: '20', b: '40' });
  expect(await release()).toEqual(['1 ada 180', '2 bo 150', '3 cy 0']);
});

it('prediction', async () => {
  const { send, release } = await play('prediction', ['guess']);
  const predict = async (who, shown, final) =>
    (await send(1, who, 'guess', { test: `id,y\n1,${shown}\n2,${final}` })).body;
  const mark = async (who, { id }, method = 'PUT') => (await who.api(method, `/submissions/${id}/chosen`)).status;
  // Ada marks none, so her best two by public value are taken.
  for (const values of [
    [1, 8],
    [2, 4],
    [3, 1],
    [4, 1],
    [5, 1],
  ])
    await predict(ada, ...values);
  expect((await predict(ada, 6, 1)).error.code).toBe('daily-limit');
  const bos = [await predict(bo, 2, 1), await predict(bo, 9, 2), await predict(bo, 8, 3)];
  expect([await mark(bo, bos[0]), await mark(bo, bos[1]), await mark(bo, bos[2])]).toEqual([204, 204, 409]);
  expect([await mark(bo, bos[0], 'DELETE'), await mark(bo, bos[2]), await mark(ada, bos[2])]).toEqual([204, 204, 404]);
  const finalValueFor = async (who) => (await who.api('GET', `/submissions/${bos[1].id}`)).body.outputs[0].finalValue;
  expect([await finalValueFor(bo), await finalValueFor(admin)]).toEqual([undefined, 2]);
  expect(await scoresOn(stranger, 'prediction')).toEqual(['1 ada 1', '2 bo 2', '3 cy null']);
  expect(await release()).toEqual(['1 bo 2 (1)', '2 ada 4 (-1)', '3 cy ']);
  expect([await finalValueFor(bo), await mark(bo, bos[1], 'DELETE')]).toEqual([2, 403]);
});

it('Hacker Cup', async () => {
  const { send, attempt, release } = await play('hacker-cup', ['easy', 'hard']);
  expect((await attempt(0, ada, 'easy')).body.error.code).toBe('sample-first');
  for (const who of [ada, bo, cy]) for (const problem of ['easy', 'hard']) await send(0, who, problem, { sample: '4' });
  expect((await ada.input('hacker-cup/easy', 'full')).status).toBe(409);
  for (const who of [ada, bo, cy]) await attempt(8, who, 'easy');
  await send(9, ada, 'easy', { full: '2' });
  await send(9, cy, 'easy', { full: '1' });
  await send(10, ada, 'easy', { full: '1' });
  await send(12, cy, 'easy', { full: '2' });
  await send(13, bo, 'easy', { full: '1' });
  expect((await send(14, cy, 'easy', { full: '1' })).status).toBe(409);
  expect((await attempt(15, cy, 'easy')).body.error.code).toBe('no-attempts-left');
  for (const who of [ada, bo]) await attempt(35, who, 'hard');
  await send(38, bo, 'hard', { full: '1' });
  await send(40, ada, 'hard', { full: '1' });
  expect((await stranger.scoreboard('hacker-cup')).map(({ score, problems }) => [score, problems[0].pending])).toEqual(
    Array(3).fill([0, 1]),
  );
  expect(await release()).toEqual(['1 ada 35 50', '2 bo 35 51', '3 cy 0']);
});

it('Code Jam', async () => {
  const { send, attempt, times, release } = await play('code-jam', ['double', { slug: 'hard', verdicts: 'after-end' }]);
  await attempt(1, ada, 'double');
  await send(2, ada, 'double', { n: '0' });
  for (const who of [ada, bo]) await attempt(5, who, 'double');
  for (const who of [ada, bo]) await send(6, who, 'double', { n: await times(2, who, 'double') });
  for (const who of [ada, bo]) await attempt(20, who, 'hard');
  await send(21, ada, 'hard', { full: '2' });
  await send(24, ada, 'hard', { full: '1' });
  await send(27, bo, 'hard', { full: '1' });
  expect(await scoresOn(stranger, 'code-jam')).toEqual(['1 bo 1', '2 ada 1', '3 cy 0']);
  expect(await release()).toEqual(['1 bo 26 27', '2 ada 26 28', '3 cy 0']);
});

it('advent calendar', async () => {
  const problems = ['double', { slug: 'triple', after: ['double'], sameInputsAs: 'double' }, 'easy'];
  const { send, times, release } = await play('advent', problems, { end: iso(3 * 1440) });
  const adas = await times(1, ada, 'double');
  const bos = await times(1, bo, 'double');
  expect((await ada.input('advent/triple', 'n')).body.error.code).toBe('problem-locked');
  await send(1, ada, 'double', { n: '0' });
  expect((await send(1.5, ada, 'double', { n: `${2 * adas}` })).headers.get('retry-after')).toBe('30');
  await send(1.5, bo, 'double', { n: `${2 * bos}` });
  await send(2, ada, 'double', { n: `${2 * adas}` });
  expect([await times(1, ada, 'triple'), adas === bos]).toEqual([adas, false]);
  await send(3, ada, 'triple', { n: `${3 * adas}` });
  expect((await send(1439, cy, 'easy', { full: '1' })).status).toBe(403);
  for (const who of [bo, cy]) await send(1445, who, 'easy', { full: '1' });
  await send(1446, ada, 'easy', { full: '1' });
  expect(await release()).toEqual(['1 ada 6', '1 bo 6', '3 cy 3']);
  expect((await stranger.scoreboard('advent'))[2].problems[2].minute).toBe(5);
});

it('course', async () => {
  const { send, release } = await play('course', ['two', 'easy'], { end: iso(20 * 1440) });
  const WEEK = 7 * 1440;
  await send(5, ada, 'two', { a: '1' });
  expect((await send(WEEK - 1, ada, 'easy', { full: '1' })).status).toBe(403);
  await send(WEEK + 60, ada, 'two', { b: '1' });
  await send(WEEK + 2 * 1440, bo, 'two', { a: '1', b: '1' });
  await send(WEEK + 2 * 1440, bo, 'easy', { full: '1' });
  expect(await release(admin)).toEqual(['1 ada 86', '2 bo 60', '3 cy 0']);
});

it.each(Object.keys(FORMATS))('the archive of %s passes its audit', async (format) => {
  const { stdout } = await runCommand(['audit', await archived(site, format), '--trust']);
  expect(stdout).toMatch(/^Judged [1-9].*\nPassed/m);
});

it('that is all of them', () => expect([...played].sort()).toEqual(Object.keys(FORMATS).sort()));

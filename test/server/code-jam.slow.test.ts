// A package laid out as in Google's archive, played in the Code Jam format.
import { afterAll, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { zipOf } from '../support/zip.ts';

const site = await openJudge({}, Date.parse('2030-12-01T05:00Z'));
afterAll(() => site.stop());
const { admin, stranger } = site;
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));

const testSet = (number, points) => ({
  [`data/secret/subtask${number}/testdata.yaml`]: `accept_score: ${points}`,
  [`data/secret/subtask${number}/1.in`]: `${number}\n`,
  [`data/secret/subtask${number}/1.ans`]: `Case #1: ${2 * number}\n`,
});
const ARCHIVED = {
  'problem.yaml': 'type: scoring\nname: Twice\ngrading: {show_test_data_groups: true}',
  'problem_statement/problem.html': '<p>Double it.</p>',
  'problem_statement/twice_sample_ts1_input.txt': '21\n',
  'problem_statement/twice_sample_ts1_output.txt': 'Case #1: 42\n',
  'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample',
  'data/secret/testdata.yaml': 'on_reject: break\ngrader_flags: first_error accept_if_any_accepted',
  ...testSet(1, 7),
  ...testSet(2, 8),
};

async function imported(slug, more = {}) {
  const zip = await zipOf({ ...ARCHIVED, ...more });
  expect((await admin.api('POST', '/problems', multipart({ package: [zip, `${slug}.zip`] }))).status).toBe(202);
  await admin.tests(slug);
}

const JAM = { format: 'code-jam', rule: undefined, contestants: ['ada', 'bo'], timeZone: 'UTC' };
const layoutOf = async (contest) =>
  (await admin.api('GET', `/contests/${contest}/inputs`)).body.problems.map(
    ({ slug, title, attempts }) => `${slug}, ${title}: ${attempts?.seconds} s, ${attempts?.mostAttempts ?? 'any'}`,
  );
const attempt = (who, problem) => who.api('POST', `/contests/jam/problems/${problem}/attempts`);

async function send(who, problem, test, number) {
  const reply = await who.send(`jam/${problem}`, {
    [test]: [`Case #1: ${number}\n`, test],
    source: ['print()', 'a.py'],
  });
  await expect.poll(async () => (await stranger.get('/healthz')).body.pending).toBe(0);
  return reply;
}

it('a wrong small output costs four minutes, and the large one is judged after the end', async () => {
  await imported('twice');
  await site.newContest('open', ['twice'], { end: null, contestants: ['ada'] });
  const { end } = await site.newContest('jam', ['twice'], JAM);
  expect(await layoutOf('jam')).toEqual([
    'twice-small, Twice (Small): 240 s, any',
    'twice-large, Twice (Large): 480 s, 1',
  ]);
  expect((await ada.input('open/twice', 'subtask2-1')).status).toBe(403);
  expect((await ada.input('jam/twice-small', 'ts1')).text).toBe('21\n');

  await attempt(ada, 'twice-small');
  expect((await ada.input('jam/twice-small', 'subtask2-1')).status).toBe(404);
  await send(ada, 'twice-small', 'subtask1-1', 3);
  expect((await attempt(ada, 'twice-large')).status).toBe(403);
  site.advance(10 * MINUTE);
  for (const who of [ada, bo]) {
    await attempt(who, 'twice-small');
    await send(who, 'twice-small', 'subtask1-1', 2);
    await attempt(who, 'twice-large');
  }
  site.advance(7 * MINUTE);
  await send(ada, 'twice-large', 'subtask2-1', 5);
  await send(ada, 'twice-large', 'subtask2-1', 4);
  await send(bo, 'twice-large', 'subtask2-1', 5);
  const board = async () =>
    (await stranger.scoreboard('jam')).map((row) => `${row.username} ${row.score} ${row.penalty}`);
  expect(await board()).toEqual(['bo 7 10', 'ada 7 14']);
  site.advance(2 * MINUTE);
  expect((await attempt(bo, 'twice-large')).body.error.code).toBe('no-attempts-left');

  site.advance(Date.parse(end) - site.clock.frozenAt);
  await admin.api('PATCH', '/contests/jam/results', { thawed: true });
  expect(await board()).toEqual(['ada 15 21', 'bo 7 10']);
  expect((await ada.input('open/twice', 'subtask2-1')).text).toBe('2\n');
});

it('a problem is split when it joins later, as its statement says, and only once', async () => {
  const headings = '<h4>Small dataset 2 (Test set 2 - Visible)</h4><h4>Large dataset (Test set 3 - Hidden)</h4>';
  await imported('three', { ...testSet(3, 9), 'problem_statement/problem.html': headings });
  await site.newContest('later', [], JAM);
  const parts = ['three-small1', 'three-small2', 'three-large'];
  for (const problems of [['three'], [...parts, 'three']]) {
    expect((await admin.api('PATCH', '/contests/later', { problems })).status).toBeLessThan(300);
    expect((await layoutOf('later')).map((line) => line.split(',')[0])).toEqual(parts);
    if (problems.length === 1)
      expect((await layoutOf('later')).map((line) => line.split(': ')[1])).toEqual([
        '240 s, any',
        '240 s, any',
        '480 s, 1',
      ]);
  }
  expect((await admin.get('/admin/problems/three')).text).toMatch(/id="parts".*three-small1.*three-large/s);
});

it('test cases called small and large are split on a change of format, and a refusal leaves no parts', async () => {
  await makeProblem(site, 'own', {}, { large: { input: '2', answer: '4' }, small: { input: '1', answer: '2' } });
  const endless = { slug: 'endless', name: 'Endless', start: site.iso(0), end: null, problems: ['own'], ...JAM };
  expect((await admin.api('POST', '/contests', endless)).body.error.message).toContain('after the end');
  expect((await admin.api('GET', '/problems/own-small/tests')).status).toBe(404);
  await site.newContest('changed', ['own'], { contestants: ['ada'] });
  expect((await admin.api('PATCH', '/contests/changed', { format: 'code-jam' })).status).toBeLessThan(300);
  expect((await layoutOf('changed')).join()).toMatch(/^own-small.*240 s, any,own-large.*480 s, 1$/);
});

it('a problem is split when it joins a contest that has results', async () => {
  await imported('late');
  await makeProblem(site, 'early', {}, { only: { input: '1', answer: 'Case #1: 2' } });
  await site.newContest('busy', ['early'], JAM);
  await ada.api('POST', '/contests/busy/problems/early/attempts');
  await ada.submit('busy/early', { only: 'Case #1: 2', source: ['print()', 'a.py'] });
  expect((await admin.api('PATCH', '/contests/busy', { problems: ['early', 'late'] })).status).toBeLessThan(300);
  expect(await layoutOf('busy')).toHaveLength(3);
});

it('one save copies only so many test cases, samples included', async () => {
  const samples = Array.from({ length: 120 }, (_, n) => ['in', 'ans'].map((end) => [`data/sample/${n}.${end}`, '1\n']));
  const sets = [3, 4, 5, 6, 7, 8, 9].map((number) => testSet(number, 1));
  await imported('many', Object.assign(Object.fromEntries(samples.flat()), ...sets));
  await site.newContest('large', [], JAM);
  const { status, body } = await admin.api('PATCH', '/contests/large', { problems: ['many'] });
  expect([status, body.error?.message]).toEqual([409, expect.stringContaining('would copy 1,098 test cases')]);
  expect((await admin.api('GET', '/problems/many-small/tests')).status).toBe(404);
});

it('elsewhere, a second attempt at a fixed input needs the organiser’s word', async () => {
  await makeProblem(site, 'fixed', {}, { only: { input: '1', answer: '2' } });
  await site.newContest('timed', ['fixed']);
  const time = (more) =>
    admin.api('PUT', '/contests/timed/problems/fixed/timing', { timed: true, mostAttempts: 3, ...more });
  expect([(await time({})).status, (await time({ sameInput: true })).status]).toEqual([409, 204]);
});

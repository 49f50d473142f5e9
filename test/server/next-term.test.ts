import { afterAll, describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { makeProblem, settledRejudge } from '../support/problems.ts';
import { scoresOn } from '../support/values.ts';
import { unzipped } from '../support/zip.ts';

const site = await openJudge({}, Date.parse('2030-10-01T10:03:27Z'));
afterAll(() => site.stop());
const { admin, iso } = site;
const [ada, tam] = await Promise.all(['ada', 'tam'].map((name) => admin.newContestant(name)));
const TESTS = { a: { input: 'A', answer: 'SECRET', points: '30' }, b: { input: 'B', answer: '2' } };
await Promise.all(['p', 'q'].map((slug) => makeProblem(site, slug, {}, TESTS)));
const copyOf = async (slug, start) =>
  (await admin.api('POST', `/contests/${slug}/copy`, { name: `${slug}-next`, start })).body;

describe('a course with no start or end of its own', async () => {
  const settings = { rule: 'points', timeZone: 'UTC', end: null, late: [{ minutes: 60, share: 0.5 }] };
  await site.newContest('open', [{ slug: 'p', dueAt: '2030-10-01T23:59' }], settings);

  it('keeps its times of day in a copy, where a short contest keeps its length', async () => {
    await ada.submit('open/p', { a: 'SECRET' });
    expect((await copyOf('open', '2031-02-03T09:00')).problems[0].dueAt).toBe('2031-02-03T23:59:00.000Z');
    await site.newContest('quiz', [], { timeZone: 'UTC', start: '2030-11-01T09:00', end: '2030-11-01T11:00' });
    expect((await copyOf('quiz', '2031-02-03T14:30')).end).toBe('2031-02-03T16:30:00.000Z');
  });

  it('keeps its revision once its last late step has passed, through a change of settings too', async () => {
    site.advance(16 * 60 * MINUTE);
    await admin.api('PUT', '/problems/p/tests/a', multipart({ points: '10' }));
    const draft = await settledRejudge(site, 'p');
    expect(draft.contests).toMatchObject([
      { contest: 'open', over: true },
      { contest: 'open-next', over: false },
    ]);
    await admin.api('POST', `/problems/p/rejudge/${draft.id}/apply`);
    await admin.api('PATCH', '/contests/open', { name: 'Last term' });
    expect(await scoresOn(admin, 'open')).toEqual(['1 ada 30']);
  });
});

it('a course with no end keeps its problem until its last deadline, though a later contest reserves it', async () => {
  await makeProblem(site, 'r', {}, TESTS);
  await site.newContest('autumn', [{ slug: 'r', dueAt: iso(10) }], { rule: 'points', end: null });
  await site.newContest('spring', ['r'], { start: iso(1000), end: iso(2000) });
  expect((await ada.input('autumn/r', 'a')).status).toBe(200);
  site.advance(10 * MINUTE);
  expect((await ada.input('autumn/r', 'a')).status).toBe(403);
});

describe('an ended course that has been copied', () => {
  let id: number;
  const statusesFor = (who, paths) => Promise.all(paths.map(async (path) => (await who.get(path)).status));
  const work = () => [`/submissions/${id}/outputs/a`, `/submissions/${id}/source`, '/contests/term/problems/q'];

  it('says beforehand what the copy closes', async () => {
    await site.newContest('term', ['q'], { rule: 'points', feedback: 'diff', end: iso(60) });
    await admin.api('PUT', '/contests/term/staff/tam', { role: 'organiser' });
    ({ id } = await ada.submit('term/q', { a: 'SECRET', b: 'HIDDEN', source: 'PROGRAM' }));
    site.advance(90 * MINUTE);
    expect((await admin.get('/admin/contests/term')).text).toContain('cannot open the problems or their own outputs');
    await copyOf('term', iso(1000));
  });

  it('can be read by its staff, who cannot upload to it', async () => {
    expect(await statusesFor(tam, [`/submissions/${id}`, ...work()])).toEqual([200, 200, 200, 200]);
    expect((await tam.send('term/q', { a: 'guess' })).body.error.code).toBe('problem-closed');
  });

  it('shows its students their marks, and says that their outputs are closed', async () => {
    expect(await statusesFor(ada, work())).toEqual([403, 403, 403]);
    const front = await ada.get('/contests/term');
    const page = await ada.get(`/submissions/${id}`);
    const reply = await ada.api('GET', `/submissions/${id}`);
    expect(front.text).toContain('You have 30 points');
    expect(reply.body.outputs).toMatchObject([{ score: 30 }, { verdict: 'wrong-answer' }]);
    for (const { text } of [front, page, reply]) {
      expect(text).toContain('Your outputs are closed');
      expect(text).not.toMatch(/SECRET|HIDDEN|PROGRAM|SHA-256/);
    }
  });

  it('puts the marks in their download, and says the same', async () => {
    const files = await unzipped((await ada.get('/account/data.zip')).bytes);
    const { entries, submissions } = JSON.parse(files['account.json']);
    expect(entries.find(({ contest }) => contest === 'term').marks).toEqual([
      { problem: 'q', result: 'You have 30 points', mark: 30, max: expect.any(Number), late: null },
    ]);
    expect(submissions[0].outputs.map(({ verdict }) => verdict)).toEqual(['accepted', 'wrong-answer']);
    expect(Object.keys(files).filter((path) => path.startsWith(`submissions/${id}/`))).toEqual([
      `submissions/${id}/CLOSED.txt`,
    ]);
    expect(`${files['account.json']}`).not.toContain('HIDDEN');
  });
});

it('leaves an ended lesson’s end out of its copy, unless the settings need one', async () => {
  const lesson = { rule: 'points', entry: 'code', joinByName: true, end: iso(45) };
  await site.newContest('lesson', [], lesson);
  await site.newContest('exam', [], { ...lesson, verdicts: 'after-end' });
  await site.newContest('planned', [], { ...lesson, end: iso(90) });
  site.advance(50 * MINUTE);
  expect((await admin.get('/admin/contests/lesson')).text).toContain('the copy has no end');
  const endOfCopy = async (slug) => (await copyOf(slug, iso(100))).end;
  expect([await endOfCopy('lesson'), await endOfCopy('exam'), await endOfCopy('planned')]).toEqual([
    null,
    iso(145),
    iso(190),
  ]);
});

it('refreshes a closed problem’s pages when the other contest ends, without telling that time long before', async () => {
  await makeProblem(site, 's', {}, TESTS);
  await site.newContest('drills', ['s'], { end: null });
  await site.newContest('final', ['s'], { end: iso(60), unlisted: true });
  const changesAt = async (path) => Number(/data-changes-at="(\d*)"/.exec((await ada.get(path)).text)[1]);
  const looks = () => Promise.all(['/contests/drills', '/contests/drills/problems/s'].map(changesAt));
  expect(await looks()).toEqual([iso(5), iso(5)].map(Date.parse));
  site.advance(58 * MINUTE);
  expect(await looks()).toEqual([iso(2), iso(2)].map(Date.parse));
  site.advance(2 * MINUTE);
  expect(await looks()).toEqual([0, 0]);
});

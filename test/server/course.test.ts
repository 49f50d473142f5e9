import { afterAll, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const site = await openJudge({}, Date.parse('2030-10-01T08:00Z'));
afterAll(() => site.stop());
const { admin, iso } = site;
const [ada, bo, cy] = await Promise.all(['ada', 'bo', 'cy'].map((name) => admin.newContestant(name)));
const TWO = { a: { input: 'A', answer: '1', points: '30' }, b: { input: 'B', answer: '2', points: '70' } };
await Promise.all(['p', 'q', 'r'].map((slug) => makeProblem(site, slug, {}, TWO)));
const course = (slug, problems, more) =>
  site.newContest(slug, problems, { rule: 'points', contestants: ['ada', 'bo', 'cy'], ...more });
const grades = async (path) =>
  (await admin.api('GET', path)).text
    .replace(/[\ufeff"]/g, '')
    .trim()
    .split(/\r?\n/);
const late = [
  { minutes: 60, share: 0.8 },
  { minutes: 120, share: 0.5 },
];

it('counts the best of score × share for each test case, and an extension moves the steps', async () => {
  await course('term', [{ slug: 'p', dueAt: iso(10) }], { late });
  await admin.api('PUT', '/contests/term/contestants/bo', { extensions: { p: 60 }, group: 'South' });
  await admin.api('PUT', '/contests/term/contestants/cy', { hidden: true });
  await ada.submit('term/p', { a: '1' });
  site.advance(20 * MINUTE);
  await ada.submit('term/p', { a: '1\n', b: '2' });
  await bo.submit('term/p', { a: '1' });
  site.advance(70 * MINUTE);
  for (const who of [bo, cy]) await who.submit('term/p', { b: '2' });
  site.advance(50 * MINUTE);
  await cy.send('term/p', { a: ['1', 'a.out'] });
  expect(await grades('/contests/term/gradebook.csv')).toEqual([
    'username,name,group,A,total',
    'ada,ada,,86,86',
    'bo,bo,South,86,86',
    'cy,cy,,35,35',
  ]);
});

it("closes a problem when it is due, and one extension holds up the answers but not staff's exports", async () => {
  await course('quiz', [{ slug: 'q', dueAt: iso(10) }], { end: iso(20) });
  await admin.api('PUT', '/contests/quiz/contestants/bo', { extensions: { q: 60 } });
  site.advance(10 * MINUTE);
  expect((await ada.send('quiz/q', { a: ['1', 'a.out'] })).body.error.code).toBe('problem-due');
  site.advance(15 * MINUTE);
  expect((await admin.api('PATCH', '/contests/quiz/results', { answersPublished: true })).status).toBe(204);
  const answer = async () => (await ada.get('/contests/quiz/problems/q/tests/a/answer')).status;
  expect([await answer(), (await admin.api('GET', '/contests/quiz/event-feed')).status]).toEqual([403, 200]);
  await bo.submit('quiz/q', { a: '1' });
  site.advance(45 * MINUTE);
  expect(await answer()).toBe(200);
  expect(await grades('/gradebook.csv?contest=term&contest=quiz&group=')).toEqual([
    'username,name,group,term A,quiz A,total',
    'ada,ada,,86,0,86',
    'bo,bo,South,86,30,116',
    'cy,cy,,35,0,35',
  ]);
});

it("keys the gradebook by the roster's own id, as Moodle and Canvas read it", async () => {
  await course('keyed', ['r'], { contestants: [] });
  const roster = ['ID number,First name,Last name,Email address,Groups\n0042,=Zoe,Ng,zoe@example.org,Tue', 'r.csv'];
  const { id } = (await admin.api('POST', '/contests/keyed/rosters', multipart({ roster }))).body;
  await admin.api('POST', `/contests/keyed/rosters/${id}/confirm`);
  await expect
    .poll(() => grades('/contests/keyed/gradebook.csv?for=canvas'))
    .toEqual([
      'Student,ID,SIS Login ID,Section,r,keyed: total',
      'Points Possible,,,,100,100',
      "'=Zoe Ng,0042,zoe@example.org,Tue,0,0",
    ]);
  expect((await grades('/contests/keyed/gradebook.csv?for=moodle'))[1]).toMatch(/^0042,zoe@example.org,/);
});

it('tells who has not started, and the commonest wrong outputs', async () => {
  await course('seen', ['r']);
  await ada.submit('seen/r', { a: 'seven', b: '2' });
  await bo.submit('seen/r', { a: 'seven\r\n' });
  const words = (await admin.get('/admin/contests/seen/statistics')).text.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
  expect(words).toMatch(/1 of 3 have sent nothing cy /);
  expect(words).toMatch(/a 0 2 By 2 : Line 1: seven should be 1 b 1 1/);
});

it('does not list an erased account among those who have not started', async () => {
  await course('left', ['r']);
  await admin.newContestant('leaver');
  await admin.api('PUT', '/contests/left/contestants/leaver', {});
  const page = async () => (await admin.get('/admin/contests/left/statistics')).text;
  expect(await page()).toContain('4 of 4 have sent nothing');
  await admin.api('DELETE', '/users/leaver');
  expect(await page()).toContain('3 of 3 have sent nothing');
});

it('logs a setting that is left to its default in the words of the form', async () => {
  await course('logged', ['r']);
  await admin.api('PATCH', '/contests/logged', { counts: 'best' });
  const { entries } = (await admin.api('GET', '/audit-log')).body;
  expect(entries[0].words).toContain('What counts: The best, or if withheld the last → best');
});

it('copies a contest with its times on the wall clock, and without its people', async () => {
  const timeZone = 'Europe/Warsaw';
  const problems = [{ slug: 'r', opensAt: '2031-01-14T09:00', dueAt: '2031-01-21T23:00' }];
  await course('winter', problems, { timeZone, late, start: '2031-01-07T09:00', end: '2031-02-01T00:00' });
  await admin.api('POST', '/contests/winter/copy', { name: 'Spring', start: '2031-03-18T09:00' });
  expect((await admin.api('GET', '/contests/spring')).body).toMatchObject({
    late,
    end: '2031-04-11T22:00:00.000Z',
    problems: [{ opensAt: '2031-03-25T08:00:00.000Z', dueAt: '2031-04-01T21:00:00.000Z' }],
  });
  expect(await admin.scoreboard('spring')).toEqual([]);
});

import { expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin } = site;
const { db } = site.app;

it("gives a contestant's members one row, one history and one set of notices", async () => {
  const [ada, bo, cy] = await Promise.all(['ada', 'bo', 'cy'].map((name) => admin.newContestant(name)));
  await makeProblem(site, 'p', {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2' } });
  await site.newContest('cup', ['p'], { contestants: ['ada'] });
  db.run("INSERT INTO members SELECT u.id, contest_id, contestant_id FROM members, users u WHERE username = 'bo'");

  const { id } = await ada.submit('cup/p', { a: '1' });
  await bo.submit('cup/p', { b: '2' });
  expect(await admin.scoreboard('cup')).toMatchObject([{ username: 'ada', solved: 1 }]);
  const senders = 'SELECT username FROM submissions s JOIN users u ON u.id = sender_id ORDER BY s.id';
  expect(db.column(senders)).toEqual(['ada', 'bo']);
  const statusFor = async (who) => (await who.api('GET', `/submissions/${id}`)).status;
  expect([await statusFor(bo), await statusFor(cy)]).toEqual([200, 404]);

  await admin.api('PUT', '/contests/cup/contestants/ada', { extraMinutes: 5 });
  expect((await bo.api('GET', '/contests/cup/messages')).body.messages[0].text).toContain('extra time');
  expect(JSON.parse(db.column('SELECT phrases FROM messages')[0])[0]).toEqual({ code: 'extra-time', ms: 300_000 });
});

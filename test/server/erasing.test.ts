import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { Client, multipart, PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem, settledRejudge } from '../support/problems.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, stranger } = site;
await makeProblem(site, 'p', {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2' } });
await site.newContest('cup', ['p'], { rule: 'points', sourceRequired: true, feedback: 'diff', teamSize: 2 });

// All that is hers has "quokka" in it.
const roster = [
  'id,username,name,email,school\nquokka-77,quokka.old,Olda Quokka,quokka@example.org,Quokka High',
  'r.csv',
];
const { id: rosterId } = (await admin.api('POST', '/contests/cup/rosters', multipart({ roster }))).body;
await admin.api('POST', `/contests/cup/rosters/${rosterId}/confirm`);
await vi.waitUntil(async () => (await admin.scoreboard('cup')).length === 1, 30_000);
await admin.api('PATCH', '/users/quokka.old', { username: 'quokka', name: 'Zelda Quokka' });
const { password } = (await admin.api('POST', '/users/quokka/password')).body;
const zelda = await Client.signedIn(site.url, 'quokka', password);
const bo = await admin.newContestant('bo');
await zelda.api('POST', '/contests/cup/teams', { name: 'The Quokkas' });
const sent = await zelda.verdictOf(
  await zelda.send('cup/p', {
    a: ['1', 'quokka-a.out'],
    b: ['quokka wrote this', 'b.out'],
    source: ['# quokka', 'quokka.py'],
  }),
);
const shared = await bo.submit('cup/p', { a: '1', source: 'print(1)' });
await zelda.api('POST', '/contests/cup/questions', { text: 'Is a quokka a rodent?' });
const [question] = (await admin.api('GET', '/contests/cup/questions')).body.questions;
await admin.api('POST', `/contests/cup/questions/${question.id}/reply`, { text: 'No, Zelda Quokka.' });
await admin.api('POST', '/contests/cup/messages', { text: 'Zelda Quokka has lost her pen.' });
await admin.api('POST', '/contests/cup/contestants/quokka/adjustments', {
  problem: 'p',
  amount: 2,
  reason: 'For quokka',
});

await site.newContest('elsewhere', []);
await admin.api('POST', '/contests/elsewhere/messages', { text: 'Thanks to Zelda Quokka.' });

const filesThatName = (pattern) =>
  readdirSync(site.data, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(readFileSync(join(entry.parentPath, entry.name), 'latin1')))
    .map(({ name }) => name);
const scores = async () => (await stranger.scoreboard('cup')).map(({ rank, score }) => [rank, score]);

it('an account downloads its own data', async () => {
  const files = await unzipped((await zelda.get('/account/data.zip')).bytes);
  expect(`${files[`submissions/${sent.id}/b.out`]}`).toBe('quokka wrote this');
  expect(JSON.parse(files['account.json'])).toMatchObject({
    email: 'quokka@example.org',
    questions: ['Is a quokka a rodent?'],
  });
});

it('erasing leaves no name in the data folder, and all ranks as they were', async () => {
  // A checkup's scratch folders come and go.
  await expect.poll(() => site.app.db.exists('SELECT 1 FROM jobs')).toBe(false);
  const before = await scores();
  expect(filesThatName(/quokka/i).length).toBeGreaterThan(1);
  expect((await admin.api('DELETE', '/users/quokka')).body).toMatchObject({ mentions: [] });
  expect(JSON.stringify(site.app.db.all('SELECT * FROM audit_log')).match(/.{0,80}quokka.{0,80}/gi)).toBe(null);
  expect(filesThatName(/quokka/i)).toEqual([]);
  expect(await scores()).toEqual(before);
  expect((await zelda.api('GET', '/submissions')).status).toBe(401);
  expect((await bo.api('GET', `/submissions/${shared.id}/outputs/a`)).text).toBe('1');
  const pages = [
    `/submissions/${sent.id}`,
    '/admin/submissions',
    '/admin/contests/cup/statistics',
    '/admin/problems/p',
  ];
  for (const page of pages) expect([page, (await admin.get(page)).status]).toEqual([page, 200]);
  expect((await admin.api('GET', `/submissions/${sent.id}/outputs/b`)).status).toBe(404);
});

it('a rejudge skips what was erased, and its username is free again', async () => {
  await admin.post('/admin/problems/p/tests/a', multipart({ answer: '9' }));
  await admin.tests('p');
  const { id, changes } = await settledRejudge(site, 'p');
  expect(changes.map(({ username }) => username)).toEqual(['bo']);
  await admin.api('POST', `/problems/p/rejudge/${id}/apply`);
  expect(await scores()).toEqual([
    [1, 3],
    [2, 0],
  ]);
  expect((await admin.api('POST', '/users', { username: 'quokka', name: 'New', password: PASSWORD })).status).toBe(201);
  expect((await admin.api('DELETE', '/users/admin')).status).toBe(409);
});

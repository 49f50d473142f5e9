import { request } from 'node:http';
import { expect, it, vi } from 'vitest';
import { Preview } from '../../server/domain/rejudging/preview.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { DOUBLES, makeProblem, settledRejudge } from '../support/problems.ts';
import { addTestZip } from '../support/test-zips.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app } = site;
await makeProblem(site, 'p', {}, { a: { input: 'A', answer: '1' } });
await site.newContest('cup', ['p']);

let accounts = 0;
const LOSSES = {
  erased: ({ username }) => admin.api('DELETE', `/users/${username}`),
  disabled: ({ username }) => admin.api('PATCH', `/users/${username}`, { disabled: true }),
  'given another password': ({ username }) => admin.post(`/admin/accounts/${username}/password`),
};

/** Holds up the first file that is kept, until `meanwhile` is done. */
async function whileStoring(send, meanwhile) {
  const keep = app.blobs.keep.bind(app.blobs);
  const slowDisk = vi.spyOn(app.blobs, 'keep').mockImplementationOnce(async (staged) => {
    expect((await meanwhile()).status).toBeLessThan(400);
    return keep(staged);
  });
  return send().finally(() => slowDisk.mockRestore());
}

it.each(Object.keys(LOSSES))('an upload that is being stored is refused if its sender is %s', async (loss) => {
  const ada = await admin.newContestant(`sender${++accounts}`);
  const send = () => ada.send('cup/p', { a: ['1'.padEnd(9000), 'a.out'] });
  expect((await whileStoring(send, () => LOSSES[loss](ada))).status).toBe(401);
  expect(app.db.number('SELECT count(*) FROM submissions')).toBe(0);
});

it('an upload that is still arriving is refused too', async () => {
  const ada = await admin.newContestant('slow');
  const headers = { authorization: `Bearer ${ada.token}`, 'content-type': 'multipart/form-data; boundary=cut' };
  const staging = vi.spyOn(app.blobs, 'stage');
  const sending = request(`${site.url}/api/v1/contests/cup/problems/p/submissions`, { method: 'POST', headers });
  const status = new Promise((resolve) => sending.on('response', (reply) => resolve(reply.resume().statusCode)));
  sending.write(`--cut\r\nContent-Disposition: form-data; name="a"; filename="a.out"\r\n\r\n${'1'.padEnd(9000)}`);
  await expect.poll(() => staging.mock.calls.length).toBe(1);
  await LOSSES.disabled(ada);
  sending.end('\r\n--cut--\r\n');
  expect(await status).toBe(401);
  expect(app.db.number('SELECT count(*) FROM submissions')).toBe(0);
});

const PACKAGE = await zipOf({
  'problem.yaml': 'name: New',
  'statement/problem.en.md': 'Text',
  'data/secret/1.in': '1\n',
  'data/secret/1.ans': '2\n',
});
const FIGURE = { title: 'New', statement: 'Text', figures: ['<svg/>', 'f.svg'] };
const STAFF_UPLOADS = {
  'a package': (who) => who.api('POST', '/problems', multipart({ package: [PACKAGE, 'new.zip'], strict: 'false' })),
  'a new problem': (who) => who.post('/admin/new-problem', multipart(FIGURE)),
  'a statement': (who, slug) => who.post(`/admin/problems/${slug}/statement`, multipart(FIGURE)),
  'a solver': (who, slug) => who.api('POST', `/problems/${slug}/rules`, multipart({ solver: [DOUBLES, 's.js'] })),
  'a test case': (who, slug) =>
    who.api('POST', `/problems/${slug}/tests`, multipart({ name: 'b', input: '2', answer: '2' })),
  'a zip of test cases': (who, slug) => addTestZip(who, slug, { 'b.in': '2', 'b.ans': '2' }),
  'a picture': (who) => who.post('/admin/contests/cup/picture', multipart({ picture: ['<svg/>', 'p.svg'] })),
};

it.each(Object.keys(STAFF_UPLOADS))('%s is not recorded once its sender has lost their role', async (what) => {
  const username = `staff${++accounts}`;
  const who = await admin.newContestant(username);
  await admin.api('PATCH', `/users/${username}`, { role: 'admin' });
  await makeProblem({ admin: who }, username, {});
  const stored = () =>
    ['problems', 'drafts', 'test_cases', 'contests'].map((table) => app.db.all(`SELECT * FROM ${table}`));
  const before = stored();
  const reply = await whileStoring(
    () => STAFF_UPLOADS[what](who, username),
    () => admin.api('PATCH', `/users/${username}`, { role: 'contestant' }),
  );
  expect(reply.body?.error.code ?? reply.headers.get('location')).toMatch(/not-signed-in|^\/sign-in/);
  expect(stored()).toEqual(before);
});

it('a draft is not applied once its setter has lost their role', async () => {
  const setter = await admin.newContestant('applier');
  await admin.api('PATCH', '/users/applier', { role: 'setter' });
  await makeProblem({ admin: setter }, 'drafted', {}, { a: { input: 'A', answer: '1' } });
  await setter.post('/admin/problems/drafted/draft');
  await setter.post('/admin/problems/drafted/tests/a', multipart({ answer: '2' }));
  const { id } = await settledRejudge(site, 'drafted');
  const { read } = Preview.prototype;
  const slowPreview = vi.spyOn(Preview.prototype, 'read').mockImplementationOnce(async function () {
    await admin.api('PATCH', '/users/applier', { role: 'contestant' });
    return read.call(this);
  });
  const reply = await setter
    .api('POST', `/problems/drafted/rejudge/${id}/apply`)
    .finally(() => slowPreview.mockRestore());
  expect(reply.status).toBe(401);
  expect(await settledRejudge(site, 'drafted')).toMatchObject({ id, state: 'ready' });
});

it('a roster is not imported once its organiser is disabled', async () => {
  const olga = await admin.newContestant('olga');
  await admin.api('PUT', '/contests/cup/staff/olga', { role: 'organiser' });
  const rows = Array.from({ length: 30 }, (_, row) => `pupil${row},a long password`);
  const roster = [['username,password', ...rows].join('\n'), 'r.csv'];
  const { id } = (await olga.api('POST', '/contests/cup/rosters', multipart({ roster }))).body;
  await olga.api('POST', `/contests/cup/rosters/${id}/confirm`, {});
  await LOSSES.disabled(olga);
  const state = async () => (await admin.api('GET', `/contests/cup/rosters/${id}`)).body.state;
  await expect.poll(state, { timeout: 30_000 }).not.toBe('working');
  expect(await state()).toBe('failed');
  expect(app.db.exists("SELECT 1 FROM users WHERE username = 'pupil0'")).toBe(false);
});

import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parserLanesInUse } from '../../server/base/parsing/slots.ts';
import { clearUnusedFiles } from '../../server/base/storage/clear-unused.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { addAsRead, addTestZip, sendTestZip } from '../support/test-zips.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile({ LINEJUDGE_STORED_MIB: '1' });
const { admin, app } = site;

/** Another text each time, which packs to next to nothing. Two of the default size do not fit. */
const text = (bytes = 600_000) => `${randomBytes(8).toString('hex')}${' 1'.repeat(bytes / 2)}\n`;
const storedFiles = () => readdirSync(app.blobs.folder, { recursive: true }).filter((path) => path.length > 2);
const refusal = { status: 413, text: expect.stringMatching(/may store 1 MiB.*LINEJUDGE_STORED_MIB/) };

async function newSetter(name) {
  const setter = await admin.newContestant(name);
  await admin.api('PATCH', `/users/${name}`, { role: 'setter' });
  await makeProblem({ admin: setter }, name, {});
  return setter;
}

const packageOf = async (slug, input) => {
  const files = { 'problem.yaml': 'name: P', 'data/secret/a.in': input, 'data/secret/a.ans': '1\n' };
  return multipart({ package: [await zipOf(files), `${slug}.zip`] });
};
const attach = (who, slug, content) =>
  who.post(`/admin/problems/${slug}/statement`, multipart({ title: 'T', attachments: [content, 'a.txt'] }));

const WAYS = {
  package: async (who, _slug, content) =>
    who.api('POST', '/problems', await packageOf(`p${content.slice(0, 8)}`, content)),
  test: (who, slug, content) =>
    who.api(
      'POST',
      `/problems/${slug}/tests`,
      multipart({ name: content.slice(0, 8), input: [content, 'a.in'], answer: '1' }),
    ),
  zip: (who, slug, content) =>
    addTestZip(who, slug, { [`t${content.slice(0, 8)}.in`]: content, [`t${content.slice(0, 8)}.ans`]: '1\n' }),
  attachment: attach,
  figure: (who, slug, content) =>
    who.post('/admin/new-problem', multipart({ title: slug + content.slice(0, 8), figures: [content, 'a.svg'] })),
  picture: async (who, slug, content) => {
    const contest = `c${randomBytes(4).toString('hex')}`;
    await site.newContest(contest, ['sahara']);
    await admin.api('PUT', `/contests/${contest}/staff/${slug}`, { role: 'organiser' });
    return who.post(`/admin/contests/${contest}/picture`, multipart({ picture: [content, 'a.svg'] }));
  },
};

it.each(Object.keys(WAYS))(
  "%s: one past its sender's quota is refused and takes no room; an admin has none",
  async (way) => {
    const slug = `by-${way}`;
    const send = WAYS[way];
    const setter = await newSetter(slug);
    expect((await send(setter, slug, text())).status).toBeLessThan(400);
    const refused = text();
    const large = () => storedFiles().filter((path) => statSync(join(app.blobs.folder, path)).size > 500_000);
    const before = large();
    expect(await send(setter, slug, refused)).toMatchObject(refusal);
    expect(large()).toEqual(before);
    expect((await send(setter, slug, text(1000))).status).toBeLessThan(400);
    expect((await send(admin, slug, refused)).status).toBeLessThan(400);
  },
);

it('counts a file once, refuses a program too, and gives room back when an unused file is cleared', async () => {
  const setter = await newSetter('tidy');
  const content = text();
  for (const _ of [1, 2]) expect((await attach(setter, 'tidy', content)).status).toBe(303);
  const solver = [`//${text()}`, 's.js'];
  expect(await setter.api('POST', '/problems/tidy/rules', multipart({ solver }))).toMatchObject(refusal);
  app.db.run('UPDATE charged_files SET charged_at = 0');
  await clearUnusedFiles(app);
  expect(await attach(setter, 'tidy', text())).toMatchObject(refusal);
  await attach(setter, 'tidy', 'small');
  await clearUnusedFiles(app);
  expect((await attach(setter, 'tidy', text())).status).toBe(303);
});

it('lets only one of several uploads at once have the room', async () => {
  const setter = await newSetter('hasty');
  const replies = await Promise.all([1, 2, 3].map(() => attach(setter, 'hasty', text())));
  expect(replies.map(({ status }) => status).sort()).toEqual([303, 413, 413]);
});

const bytesStored = () => storedFiles().reduce((sum, path) => sum + statSync(join(app.blobs.folder, path)).size, 0);
const bytesCharged = () => app.db.number('SELECT sum(bytes) FROM quota_usage');

it('stores only one of several packages at once, and only one of several zips', async () => {
  const importer = await newSetter('importer');
  const zipper = await newSetter('zipper');
  const pages = [];
  for (const n of [1, 2, 3])
    pages.push(await sendTestZip(zipper, 'zipper', { [`${n}.in`]: text(), [`${n}.ans`]: '1' }));
  for (const send of [() => WAYS.package(importer, '', text()), (n) => addAsRead(zipper, pages[n])]) {
    const before = bytesStored();
    const replies = await Promise.all([0, 1, 2].map(send));
    expect(replies.filter(({ status }) => status === 413)).toHaveLength(2);
    expect(bytesStored() - before).toBeLessThan(700_000);
  }
});

it('neither stores nor charges any of a package whose small files do not all fit', async () => {
  const setter = await newSetter('crumbs');
  const files = Array.from({ length: 300 }, (_, n) => [`data/secret/${n >> 1}.${n % 2 ? 'in' : 'ans'}`, text(2)]);
  const zip = await zipOf({ 'problem.yaml': 'name: P', ...Object.fromEntries(files) });
  const before = [bytesStored(), bytesCharged()];
  expect(await setter.api('POST', '/problems', multipart({ package: [zip, 'crumbs2.zip'] }))).toMatchObject(refusal);
  expect([bytesStored(), bytesCharged()]).toEqual(before);
});

it('charges what a package has stored when its sender leaves', async () => {
  const setter = await newSetter('leaver');
  const files = Array.from({ length: 200 }, (_, n) => [`data/secret/${n >> 1}.${n % 2 ? 'in' : 'ans'}`, text(2)]);
  const zip = await zipOf({ 'problem.yaml': 'name: P', ...Object.fromEntries(files) });
  const stored = storedFiles().length;
  const charged = bytesCharged();
  const leaving = new AbortController();
  const sent = fetch(`${site.url}/api/v1/problems`, {
    method: 'POST',
    headers: { authorization: `Bearer ${setter.token}` },
    body: multipart({ package: [zip, 'left.zip'] }),
    signal: leaving.signal,
  }).catch(() => {});
  await expect.poll(() => storedFiles().length, { interval: 1, timeout: 20_000 }).toBeGreaterThan(stored);
  leaving.abort();
  await sent;
  await expect.poll(() => parserLanesInUse(app)).toEqual([]);
  expect(bytesCharged() - charged).toBeGreaterThanOrEqual((storedFiles().length - stored) * 4096);
});

it("keeps three zips in preview for each sender, at nobody else's cost", async () => {
  const patient = await newSetter('patient');
  const eager = await newSetter('eager');
  const files = { 'a.in': '1', 'a.ans': '1' };
  const waiting = await sendTestZip(patient, 'patient', files);
  const pages = [];
  for (let sent = 0; sent < 21; sent++) pages.push(await sendTestZip(eager, 'eager', files));
  expect((await patient.get(waiting)).status).toBe(200);
  const replies = await Promise.all(pages.slice(-4).map((page) => eager.get(page)));
  expect(replies.map(({ status }) => status)).toEqual([404, 200, 200, 200]);
  expect(replies[0].text).toContain('dropped to make room for your newer zips');
});

it('says how much room the refused files need, which for small ones is more than their size', async () => {
  const setter = await newSetter('tiny');
  const files = Object.fromEntries(
    Array.from({ length: 300 }, (_, n) => [`${n >> 1}.${n % 2 ? 'ans' : 'in'}`, `${n}`]),
  );
  const reply = await addAsRead(setter, await sendTestZip(setter, 'tiny', files));
  expect(reply.text).toContain('They need 1.2 MiB, with each counted as at least 4 KiB.');
});

it('refuses a zip for which those in preview leave no room', async () => {
  const setter = await newSetter('hoarder');
  const send = () => sendTestZip(setter, 'hoarder', { 'a.in': randomBytes(600_000) });
  const first = await send();
  await expect(send()).rejects.toThrow(/may store 1 MiB.*in preview/);
  await setter.post(`${first}/cancel`);
  await send();
});

it("stops generating a setter's test cases once they have filled the quota", async () => {
  await newSetter('prolific');
  const programs = {
    generator: ["console.log(process.argv[2] + ' 1'.repeat(3e5))", 'g.js'],
    solver: ['console.log(1)', 's.js'],
  };
  await makeProblem(site, 'generated', programs);
  app.db.run(
    "UPDATE problems SET owner_id = (SELECT id FROM users WHERE username = 'prolific') WHERE slug = 'generated'",
  );
  await admin.post('/admin/problems/generated/generate', { prefix: 'n', count: 6 });
  const failed = Object.values(await admin.tests('generated')).filter(({ state }) => state === 'failed');
  expect(failed.length).toBeGreaterThanOrEqual(3);
  expect(failed[0].message).toContain('LINEJUDGE_STORED_MIB');
});

const DRAWS = "require('fs').writeFileSync(process.argv[4] + 'teamimage.png', require('crypto').randomBytes(6e5));";

it.each([
  ['visualiser', DRAWS],
  ['checker', `${DRAWS} process.exit(42)`],
])("a %s's picture past the quota is left out, and costs no verdict and no upload", async (role, source) => {
  await makeProblem(
    site,
    role,
    { [role]: [source, 'draw.js'] },
    { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '1' } },
  );
  await site.newContest(role, [role], { feedback: 'verdict' });
  const ada = await admin.newContestant(`ada-${role}`);
  const submit = async (outputs) => ada.drawn(await ada.submit(`${role}/${role}`, outputs));
  expect((await submit({ a: '1' })).outputs).toMatchObject([{ picture: true }]);
  const before = storedFiles();
  const { outputs } = await submit({ b: '1' });
  expect(outputs).toMatchObject([{ verdict: 'accepted', message: expect.stringContaining('No picture was kept') }]);
  expect([outputs[0].picture, storedFiles()]).toEqual([undefined, before]);
  expect((await submit({ b: text() })).outputs).toHaveLength(1);
  expect(app.db.all('SELECT * FROM visualiser_faults')).toEqual([]);
});

it('limits the versions that a problem keeps, since each revision is read with all of them', async () => {
  await makeProblem(site, 'edited', {}, { a: { input: '1', answer: '1' }, b: { input: '2', answer: '2' } });
  app.db.run(`WITH RECURSIVE edits(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM edits WHERE n < 49997)
    INSERT INTO test_case_versions (problem_id, test_case_id, kind, input_hash, input_size, settings, state, message, added_in, dropped_in)
    SELECT problem_id, test_case_id, kind, input_hash, input_size, settings, state, message, 1, added_in
    FROM edits, test_case_versions WHERE id = (SELECT max(id) FROM test_case_versions)`);
  const edit = (fields) => admin.api('PATCH', '/problems/edited/tests?draft=keep', { points: '7', ...fields });
  expect((await edit({ all: true })).body.error.message).toMatch(
    /at most 50000 versions.*import that as a new problem/,
  );
  expect((await edit({ tests: ['a'] })).status).toBe(202);
});

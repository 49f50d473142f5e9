import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { clearUnusedFiles } from '../../server/base/storage/clear-unused.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { addTestZip } from '../support/test-zips.ts';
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
    const [slug, send] = [`by-${way}`, WAYS[way]];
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
  const [setter, content] = [await newSetter('tidy'), text()];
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
  expect((await ada.submit(`${role}/${role}`, { a: '1' })).outputs).toMatchObject([{ picture: true }]);
  const before = storedFiles();
  const { outputs } = await ada.submit(`${role}/${role}`, { b: '1' });
  expect(outputs).toMatchObject([{ verdict: 'accepted', message: expect.stringContaining('No picture was kept') }]);
  expect([outputs[0].picture, storedFiles()]).toEqual([undefined, before]);
  expect(app.db.number('SELECT count(*) FROM visualiser_faults')).toBe(0);
  expect((await ada.send(`${role}/${role}`, { b: [text(), 'b.out'] })).status).toBe(202);
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { READY_LESSONS } from '../../server/domain/lessons/ready-lessons.ts';
import { multipart } from '../support/client.ts';
import { formOn, send } from '../support/forms.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app } = site;
const setter = await admin.newContestant('setter');
await admin.api('PATCH', '/users/setter', { role: 'setter' });
const library = (await setter.api('GET', '/library')).body.problems;
const found = async (query, path = '/problems') =>
  (await admin.api('GET', `${path}?${query}`)).body.problems.map(({ slug }) => slug);
const add = async (slug, who = admin) => (await who.api('POST', `/library/${slug}`)).body.slug;
const ONE_TEST = { 'problem.yaml': 'name: Z', 'data/secret/1.in': '1', 'data/secret/1.ans': '1' };

describe('the library', () => {
  it('lists every shipped package by level, of which a first start imports four', async () => {
    const folders = readdirSync('problems').filter((name) => name !== 'lib');
    expect(library.map(({ slug }) => slug).sort()).toEqual(folders.sort());
    expect(library.filter(({ level, topics }) => !level || topics.length === 0)).toEqual([]);
    expect(library.map(({ level }) => level)).toEqual(library.map(({ level }) => level).sort());
    expect(await found('')).toEqual(['pizza-party', 'sahara', 'triominos', 'vans']);
    expect(await found('level=4&topic=graphs&search=MAZE', '/library')).toEqual(['hedge-maze']);
  });

  it('has every problem that a ready lesson names', () => {
    const named = Object.values(READY_LESSONS).flatMap(({ problems }) => problems);
    expect(library.map(({ slug }) => slug)).toEqual(expect.arrayContaining(named));
  });

  it('previews each statement with its sample and figures, and stores nothing', async () => {
    const files = () => readdirSync(join(site.data, 'blobs'), { recursive: true });
    const before = files();
    const figures = [];
    for (const { slug } of library) {
      const { status, text } = await setter.get(`/admin/library/${slug}`);
      expect([slug, status, /<div lang="en".*<h2>Sample/s.test(text)]).toEqual([slug, 200, true]);
      figures.push(...[...text.matchAll(/src="(\/admin\/library[^"]*)"/g)].map(([, address]) => address));
    }
    expect(figures).toContain('/admin/library/sahara/files/board.svg');
    for (const address of figures) expect((await setter.get(address)).headers.get('content-type')).toMatch(/^image/);
    expect(files()).toEqual(before);
    for (const path of ['lib', 'nothing', 'sahara/files/..%2Fproblem.yaml'])
      expect((await setter.get(`/admin/library/${path}`)).status).toBe(404);
  });

  it('gives a setter one copy, which runs without isolation, costs no quota and is not theirs to edit', async () => {
    expect(await Promise.all([add('egg-boxes', setter), add('egg-boxes', setter)])).toEqual(['egg-boxes', 'egg-boxes']);
    const tests = Object.values(await admin.tests('egg-boxes'));
    expect(tests.map(({ name, state }) => `${name} ${state}`).slice(1)).toEqual(['small ready', 'large ready']);
    expect(app.db.exists("SELECT 1 FROM revisions WHERE instr(rules, 'untrusted')")).toBe(false);
    expect(app.db.number('SELECT count(*) FROM charged_files')).toBe(0);
    expect((await setter.api('PATCH', '/problems/egg-boxes', { level: 2 })).status).toBe(403);

    await site.newContest('theirs', []);
    await admin.api('PUT', '/contests/theirs/staff/setter', { role: 'organiser' });
    expect((await setter.api('PATCH', '/contests/theirs', { problems: ['egg-boxes'] })).status).toBe(200);
  });

  it('leaves another problem of the same short name alone', async () => {
    await makeProblem(site, 'goat-ferry', {}, { a: { input: '1', answer: '1' } });
    expect([await add('goat-ferry'), await add('goat-ferry')]).toEqual(['goat-ferry-2', 'goat-ferry-2']);
    expect(Object.keys(await admin.tests('goat-ferry'))).toEqual(['a']);
  });

  it('keeps an edited copy, offers a fresh one beside it, and imports a deleted one again', async () => {
    await admin.tests(await add('dragon-naps'));
    await admin.post('/admin/problems/dragon-naps/statement', multipart({ title: 'Mine', statement: 'Edited' }));
    expect([await add('dragon-naps'), await found('search=mine')]).toEqual(['dragon-naps', ['dragon-naps']]);
    await admin.post('/admin/library/dragon-naps/fresh-copy');
    expect([await add('dragon-naps'), await found('search=mine')]).toEqual(['dragon-naps-2', ['dragon-naps']]);
    await admin.tests('dragon-naps-2');
    for (const slug of ['dragon-naps', 'dragon-naps-2']) await admin.post(`/admin/problems/${slug}/delete`);
    expect([await add('dragon-naps'), await found('search=mine')]).toEqual(['dragon-naps', []]);
  });
});

describe('a level and topics', () => {
  it('come from linejudge.yaml, are changed by form and API, and go out with an export', async () => {
    const settings = '\ufefflevel: 2\r\ntopics: [Loops, "loops", Dynamic  programming]\r\n';
    const zip = await zipOf({ ...ONE_TEST, 'linejudge.yaml': settings });
    await admin.api('POST', '/problems', multipart({ package: [zip, 'z.zip'] }));
    expect(await found('level=2&topic=dynamic+programming')).toEqual(['z']);

    const page = '/admin/problems/z/statement';
    const form = await formOn(admin, page, page);
    expect(form.fields).toMatchObject({ level: '2', topics: 'loops, dynamic programming' });
    await send(admin, form, { level: '', topics: 'Géométrie、<b>' });
    const patched = await admin.api('PATCH', '/problems/z', { level: 3 });
    expect(patched.body).toEqual({ slug: 'z', title: 'Z', level: 3, topics: ['géométrie', '<b>'] });
    expect((await admin.get('/admin/problems')).text).toContain('géométrie, &lt;b&gt;');

    await admin.tests('z');
    const exported = (await admin.api('GET', '/problems/z/package.zip')).bytes;
    await admin.api('POST', '/problems', multipart({ package: [exported, 'z.zip'], slug: 'z-again' }));
    expect(await found('level=3&search=geometrie')).toEqual(['z', 'z-again']);
    expect((await setter.api('GET', '/problems')).body.problems).toEqual([]);
  });

  it.each([
    [{ level: 5 }, 'from 1 to 4'],
    [{ topics: [...'abcdefghijk'] }, 'at most 10 topics'],
    [{ topics: ['x'.repeat(41)] }, 'at most 40 characters'],
  ])('are refused past their limits: %j', async (fields, remedy) => {
    expect((await admin.api('PATCH', '/problems/sahara', fields)).body.error.message).toContain(remedy);
    const zip = await zipOf({ ...ONE_TEST, 'linejudge.yaml': JSON.stringify(fields) });
    expect((await admin.api('POST', '/problems', multipart({ package: [zip, 'bad.zip'] }))).text).toContain(remedy);
  });
});

describe('Practice', () => {
  const inGerman = async () =>
    (await fetch(`${site.url}/contests/practice`, { headers: { 'accept-language': 'de' } })).text();

  it('opens with an easy problem, and lists small test cases first', async () => {
    const { problems } = (await admin.api('GET', '/contests/practice')).body;
    expect(problems.map(({ slug }) => slug)).toEqual(['pizza-party', 'sahara', 'triominos']);
    const { tests } = (await admin.api('GET', '/contests/practice/problems/sahara')).body;
    expect(tests.map(({ name }) => name)).toEqual(['sample', 'small', 'tricky', 'large']);
  });

  it('is named in the reader’s language until it is renamed', async () => {
    expect(await inGerman()).toSatisfy((page) => page.includes('<title>Übung') && !page.includes('Practice'));
    await admin.api('PATCH', '/contests/practice', { name: 'Warm-up' });
    expect(await inGerman()).toContain('<title>Warm-up');
  });
});

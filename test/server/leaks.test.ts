import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { importProblem, makeProblem } from '../support/problems.ts';
import { addTestZip } from '../support/test-zips.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile({ LINEJUDGE_STORED_MIB: '1' });
const { admin, stranger, iso } = site;
const ada = await admin.newContestant('ada');
const ONE = { old: { input: 'old input', answer: 'old answer' } };
site.clock.frozenAt = Date.now();

describe('a contest that has ended with its answers published', () => {
  const PROBLEM = '/contests/past/problems/reused';

  it('gives away nothing of a test case that is added for the next', async () => {
    await makeProblem(site, 'reused', {}, ONE);
    await site.newContest('past', ['reused'], { end: iso(10), contestants: ['ada'] });
    site.advance(11 * MINUTE);
    await admin.api('PATCH', '/contests/past/results', { answersPublished: true, practiceAllowed: true });
    await admin.addTest('reused', 'next', 'next input', { answer: 'next answer' });

    expect((await ada.get(`${PROBLEM}/tests/old/answer`)).text).toBe('old answer\n');
    for (const file of ['input', 'answer']) expect((await ada.get(`${PROBLEM}/tests/next/${file}`)).status).toBe(404);
    expect(Object.keys(await unzipped((await ada.get(`${PROBLEM}/inputs.zip`)).bytes))).toEqual(['old.in']);
    const named = await ada.verdictOf(await ada.send('past/reused', { files: ['next answer', 'next.out'] }));
    expect(named.outputs).toMatchObject([{ test: 'old', verdict: 'wrong-answer' }]);
    expect((await ada.submit('past/reused', { old: 'next input\n' })).verdict).toBe('wrong-answer');
  });

  it('nor of an input that replaces one of its own', async () => {
    await admin.api('PUT', '/problems/reused/tests/old', multipart({ input: 'new input', answer: 'new answer' }));
    expect((await admin.answers('reused')).old).toBe('new answer\n');
    expect((await ada.get(`${PROBLEM}/tests/old/input`)).text).toBe('old input\n');
    expect((await ada.get(`${PROBLEM}/tests/old/answer`)).text).toBe('old answer\n');
  });
});

it('a zip of test cases makes samples only of what can be nothing else', async () => {
  await makeProblem(site, 'zipped', {});
  const places = ['sample_mean/secret/1', 'sample_mean/2', 'sampler3', 'samples/secret/4', 'data/sample/5', 'sample6'];
  const files = places.flatMap((place) => ['in', 'ans'].map((extension) => [`${place}.${extension}`, place]));
  await addTestZip(admin, 'zipped', Object.fromEntries(files));
  const tests = Object.values(await admin.tests('zipped'));
  expect(tests).toHaveLength(6);
  expect(tests.flatMap(({ kind, name }) => (kind === 'sample' ? name : []))).toEqual(['sample-5', 'sample6']);
});

it("no export names a contest's problems before its start", async () => {
  await makeProblem(site, 'surprise', {}, ONE);
  await site.newContest('soon', ['surprise'], { start: iso(60), end: null, contestants: ['ada'] });
  for (const file of ['results.json', 'results.csv']) {
    const { text } = await stranger.get(`/contests/soon/${file}`);
    expect(text).toContain('ada');
    expect(text).not.toMatch(/surprise|A minute/);
  }
});

it("an attachment's name stays text on the admin's page, and the attachment can be removed", async () => {
  await importProblem(site, 'attached', {
    'problem.yaml': 'name: Attached',
    'attachments/x"><h1>': 'x',
    'data/secret/1.in': '1',
    'data/secret/1.ans': '1',
  });
  const page = async () => (await admin.get('/admin/problems/attached/statement')).text;
  expect(await page()).toContain('x&#34;&gt;&lt;h1&gt;');
  expect(await page()).not.toContain('x"><h1>');
  await admin.post('/admin/problems/attached/statement', multipart({ title: 'A', 'remove-file-x"><h1>': 'on' }));
  expect(await page()).not.toContain('&lt;h1&gt;');
});

it('the storage limit bounds the disk, also when uploads come at once', async () => {
  await makeProblem(site, 'stored', {}, ONE);
  await site.newContest('stored', ['stored']);
  const blobs = () => readdirSync(join(site.data, 'blobs'), { recursive: true }).filter((name) => name.length > 64);
  const before = blobs().length;
  const replies = await Promise.all(
    ['a', 'b', 'c', 'd'].map((letter) => ada.send('stored/stored', { old: [letter.repeat(600_000), 'x.out'] })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([202, 413, 413, 413]);
  expect(blobs().length - before).toBe(1);
});

it("the downloads of an admin's frozen, public view are frozen too", async () => {
  await makeProblem(site, 'frozen', {}, ONE);
  await site.newContest('frozen', ['frozen'], { freeze: iso(5), end: iso(10) });
  site.advance(6 * MINUTE);
  await ada.submit('frozen/frozen', { old: 'old answer' });
  site.advance(6 * MINUTE);
  const page = (await admin.get('/contests/frozen/scoreboard')).text;
  for (const [format, file] of Object.entries({ CSV: 'results.csv', JSON: 'results.json' })) {
    const [, link] = new RegExp(`href="([^"]+)">${format}<`).exec(page);
    const publicOne = (await stranger.get(`/contests/frozen/${file}?sight=full`)).text;
    expect((await admin.get(link)).text).toBe(publicOne);
    expect((await admin.get(`/contests/frozen/${file}`)).text).not.toBe(publicOne);
  }
});

import { expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { DOUBLES, importProblem, makeProblem } from '../support/problems.ts';
import { unzipped, zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app } = site;
await makeProblem(site, 'twice', { solver: [DOUBLES, 's.js'] }, { a: '2' });

const editorOf = (contest, problem = 'twice') => `/contests/${contest}/problems/${problem}/editor`;
const save = (who, contest, text, more) => who.api('PUT', editorOf(contest), { language: 'python', text, ...more });
const ownFiles = async (who) => unzipped((await who.api('GET', '/account/data.zip')).bytes);

it('has the editor on in Practice and in new classrooms, courses and calendars only', async () => {
  const settings = {};
  for (const format of ['classroom', 'course', 'advent', 'icpc']) {
    await site.newContest(format, [], { format, rule: undefined });
    const { editor, staffSeeCode } = (await admin.api('GET', `/contests/${format}`)).body;
    settings[format] = [editor, staffSeeCode];
  }
  expect(settings).toEqual({
    classroom: [true, true],
    course: [true, true],
    advent: [true, false],
    icpc: [false, false],
  });
  expect((await admin.api('GET', '/contests/practice')).body).toMatchObject({ editor: true, staffSeeCode: false });
});

it('keeps code for each account, contest and problem, and refuses to overwrite an unseen version', async () => {
  for (const slug of ['one', 'two']) await site.newContest(slug, ['twice'], { editor: true, end: null });
  const [ada, bob] = [await admin.newContestant('ada'), await admin.newContestant('bob')];
  const starter = { language: 'python', text: expect.stringContaining('sys.stdin.read()'), version: 0 };
  expect((await save(ada, 'one', 'é\t"1"', { version: 0 })).body.version).toBe(1);
  expect((await save(ada, 'one', 'late', { version: 0 })).body.error.code).toBe('code-changed');
  expect((await ada.api('GET', editorOf('one'))).body).toEqual({ language: 'python', text: 'é\t"1"', version: 1 });
  expect((await ada.api('GET', editorOf('two'))).body).toEqual(starter);
  expect((await bob.api('GET', editorOf('one'))).body).toEqual(starter);
  expect((await save(ada, 'one', '')).body).toEqual({ language: 'python', text: '', version: 2 });

  expect((await save(ada, 'one', '\u0001'.repeat(65_536))).status).toBe(200);
  expect(await save(ada, 'one', 'é'.repeat(32_769))).toMatchObject({
    status: 413,
    text: expect.stringContaining('64 KiB'),
  });
  expect((await save(ada, 'one', 'x', { language: 'c' })).text).toMatch(/python.*javascript/);
  const flood = await Promise.all(Array.from({ length: 201 }, () => save(bob, 'one', 'x')));
  expect(flood.filter(({ status }) => status === 429)).toHaveLength(1);
  for (const slug of ['one', 'two']) expect((await admin.api('DELETE', `/contests/${slug}`)).status).toBe(204);
  expect(app.db.number('SELECT count(*) FROM saved_code')).toBe(0);
});

it('closes code with its problem, also in the data download, and erases it with its account', async () => {
  await site.newContest('old', ['twice'], { editor: true, end: null });
  const cy = await admin.newContestant('cy');
  await save(cy, 'old', 'the method');
  expect(`${(await ownFiles(cy))['code/old/twice.py']}`).toBe('the method');

  await admin.api('PATCH', '/contests/old', { editor: false });
  expect([(await cy.api('GET', editorOf('old'))).status, (await save(cy, 'old', 'x')).status]).toEqual([403, 403]);
  await admin.api('PATCH', '/contests/old', { editor: true, end: site.iso(1) });
  site.advance(120_000);
  await site.newContest('exam', ['twice']);
  expect([(await cy.api('GET', editorOf('old'))).status, (await save(cy, 'old', 'x')).status]).toEqual([403, 403]);
  expect(Object.keys(await ownFiles(cy))).toEqual(['code/old/twice.py.CLOSED.txt', 'account.json']);

  expect((await admin.api('DELETE', '/users/cy')).status).toBe(200);
  expect(app.db.number('SELECT count(*) FROM saved_code')).toBe(0);
});

it("shows an assistant the code of their own group's contestants only", async () => {
  const [di, helper] = [await admin.newContestant('di'), await admin.newContestant('helper')];
  await site.newContest('class', ['sahara'], { editor: true, staffSeeCode: true, contestants: ['di'] });
  await admin.api('PUT', '/contests/class/contestants/di', { group: 'blue' });
  await di.api('PUT', editorOf('class', 'sahara'), { language: 'python', text: 'typed_by_di' });
  const page = '/admin/contests/class/contestants/di/code/sahara';
  await admin.api('PUT', '/contests/class/staff/helper', { role: 'assistant', groups: ['blue'] });
  expect((await helper.get(page)).text).toContain('typed_by_di');
  await admin.api('PUT', '/contests/class/contestants/di', { group: 'red' });
  expect((await helper.get(page)).status).toBe(404);
  await admin.api('PATCH', '/contests/class', { staffSeeCode: false });
  expect((await admin.get(page)).status).toBe(403);
});

it('takes starters from a package however they were saved, and keeps them through edits and an export', async () => {
  const files = { 'problem.yaml': 'name: P', 'data/secret/a.in': '1\n', 'data/secret/a.ans': '1\n' };
  await importProblem(site, 'started', {
    ...files,
    'starters/Main.PY': Buffer.from('\ufeff# é\r\nx = 1\r\n', 'utf16le'),
  });
  await site.newContest('starts', ['started'], { editor: true });
  const starterIn = async (language) =>
    (await admin.api('GET', `${editorOf('starts', 'started')}?language=${language}`)).body.text;
  expect(await starterIn('python')).toBe('# é\nx = 1\n');
  expect(await starterIn('javascript')).toContain('readline()');

  await admin.post('/admin/problems/started/try/starters', { python: '', javascript: 'let a;\r\n' });
  await admin.post('/admin/problems/started/statement', multipart({ title: 'Q', statement: 'New.' }));
  expect([await starterIn('python'), await starterIn('javascript')]).toEqual([
    expect.stringContaining('import sys'),
    'let a;\n',
  ]);
  const exported = await unzipped((await admin.get('/admin/problems/started/package.zip')).bytes);
  expect(`${exported['started/starters/starter.js']}`).toBe('let a;\n');

  const two = await zipOf({ ...files, 'starters/a.py': '', 'starters/b.py': '' });
  expect((await admin.api('POST', '/problems', multipart({ package: [two, 'two.zip'] }))).text).toContain('Keep one');
});

it('serves the runtime compressed and for good, and its frame with no origin and no address to reach', async () => {
  const html = (await admin.get('/contests/practice/problems/sahara')).text;
  const [folder] = /\/runtime\/\w+\//.exec(html);
  const { headers, bytes } = await site.stranger.get(`${folder}pyodide.asm.wasm`);
  expect([headers.get('content-encoding'), headers.get('cache-control')]).toEqual([
    'gzip',
    expect.stringContaining('immutable'),
  ]);
  expect(`${bytes.subarray(1, 4)}`).toBe('asm');
  const policy = (await site.stranger.get(`${folder}frame.html`)).headers.get('content-security-policy');
  expect(policy).toMatch(/^default-src 'none'; script-src 'sha256-\S+' 'unsafe-eval';.*sandbox allow-scripts$/);
  for (const path of [`${folder}package.json`, '/runtime/old/python.js'])
    expect((await site.stranger.get(path)).status).toBe(404);
});

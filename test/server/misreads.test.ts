import { describe, expect, it } from 'vitest';
import { multipart, PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { addTestZip } from '../support/test-zips.ts';
import { notesOf, read, readZipped, textOf } from './packages/packages.ts';

const site = await judgeForFile();
const { admin } = site;
await makeProblem(site, 'p', {});

const IN_1251 = Buffer.from([...Buffer.from('2\n'), 0xcf, 0xf0, 0xe8, 0xe2, 0xe5, 0xf2, 0x0a]);
const AS_READ = 'is not UTF-8, and was read as Windows-1252: line 2 has “Ïðèâåò”';
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 12345\n`;

const addInput = (input) =>
  admin.api('POST', '/problems/p/tests', multipart({ name: 'x', input: [input, 'x.in'], answer: '1' }));

/** What the admin is told. */
async function addZip(files) {
  const { status, text, headers } = await addTestZip(admin, 'p', files);
  return status === 303 ? decodeURIComponent(headers.get('set-cookie')) : text;
}

describe('a file in Windows-1251 is named, with a line as it was read', () => {
  it('as an input', async () => {
    expect((await admin.addTest('p', 'cyrillic', IN_1251, { answer: '1' })).message).toContain(`x.in ${AS_READ}`);
  });

  it('in a zip of test cases', async () => {
    expect(await addZip({ 'zipped.in': '1', 'zipped.ans': IN_1251 })).toContain(`zipped.ans ${AS_READ}`);
  });

  it.each(['statement/problem.en.md', 'data/secret/1.in', 'data/secret/1.ans'])('as %s', async (path) => {
    expect(notesOf(await read({ [path]: IN_1251 }))).toContain(`${path} ${AS_READ}`);
  });
});

describe('what Git leaves in place of a file', () => {
  it('is refused if it is an LFS pointer', async () => {
    expect((await addInput(POINTER)).body.error.message).toContain('git lfs pull');
    expect(await addZip({ 'big.in': '1', 'big.ans': POINTER })).toContain('big.ans is a Git LFS pointer');
    await expect(read({ 'data/secret/1.in': POINTER })).rejects.toThrow('1.in is a Git LFS pointer');
    expect(notesOf(await read({ 'attachments/tool.zip': POINTER }))).toContain('tool.zip is a Git LFS pointer');
  });

  it('is followed in a package if it is a link saved as text, and refused elsewhere', async () => {
    const files = { 'data/secret/g2/1.in': '../1.in', 'data/secret/g2/1.ans': '../1.ans' };
    for (const { testCases } of [await read(files), await readZipped(files)]) {
      expect(testCases.map(({ input, suppliedAnswer }) => textOf(input) + textOf(suppliedAnswer))).toEqual([
        '1\n2\n',
        '1\n2\n',
      ]);
    }
    await expect(read({ 'data/secret/1.in': '../g1/1.in' })).rejects.toThrow('leads to g1, which is not there');
    expect((await addInput('../g1/1.in')).body.error.message).toContain('holds only the path ../g1/1.in');
    expect((await addInput('../g1/1.in\n')).status).toBe(202);
  });
});

it('a zip of test cases may hold a README, and an input called answer1', async () => {
  await addZip({ README: 'Read me.', 'answer1.in': '1', 'answer1.ans': '2' });
  const tests = await admin.tests('p');
  expect([tests.answer1?.state, tests.README]).toEqual(['ready', undefined]);
});

it.each([
  [{ 'linejudge.yaml': 'recipes:\n  big: { seed: 1, points: 2,5 }' }, 'write 2.5 for 2,5'],
  [{ 'problem.yaml': 'name: A\nsource: &b [*b]' }, 'line 2: *b lies within what it stands for'],
  [{ 'problem.yaml': `name: A\nsource: ${'['.repeat(300)}${']'.repeat(300)}` }, 'nested too deeply'],
])('settings that would be misread are refused: %#', (files, cause) => expect(read(files)).rejects.toThrow(cause));

it.each(['\u200b', '\u3164', '\u2800 \u00ad'])('a name that is only %j is refused', async (name) => {
  const replies = [
    await admin.api('POST', '/users', { username: 'unseen', password: PASSWORD, name }),
    await admin.api('PATCH', '/contests/practice', { name }),
    await admin.post('/admin/new-problem', multipart({ slug: 'unseen', title: name })),
  ];
  for (const { text } of replies) expect(text).toContain('only invisible characters');
  const roster = multipart({ roster: [`name\n${name}\nAda\n`, 'class.csv'] });
  const { rows } = (await admin.api('POST', '/contests/practice/rosters', roster)).body;
  expect(rows.flatMap(({ action, name }) => (action === 'create' ? name : []))).toEqual(['Ada']);
  expect((await read({ 'problem.yaml': `name: "${name}"` })).title).toBe('Untitled');
});

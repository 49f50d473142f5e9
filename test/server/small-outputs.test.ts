import { hash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkData } from '../../server/base/storage/check-data.ts';
import { clearUnusedFiles } from '../../server/base/storage/clear-unused.ts';
import { judgeForFile, ON_REDIS } from '../support/judge.ts';
import { changeRules, makeProblem } from '../support/problems.ts';

const site = await judgeForFile(ON_REDIS);
const { admin, app } = site;
const NAMES = Array.from({ length: 65 }, (_, index) => `t${index}`);
const EXACT_CHECKER = `const { readFileSync } = require('fs');
  process.exit(readFileSync(0).equals(readFileSync(process.argv[3])) ? 42 : 43)`;
await makeProblem(site, 'plain', {}, Object.fromEntries(NAMES.map((name) => [name, { input: name, answer: 'é' }])));
await makeProblem(site, 'exact', {});
await changeRules(site, 'exact', { mode: 'exact', checker: [EXACT_CHECKER, 'c.js'] });
await admin.addTest('exact', 't0', 'x', { answer: ['a b', 'x.ans'] });
await site.newContest('cup', ['plain', 'exact']);
const ada = await admin.newContestant('ada');

const hashOf = (content) => hash('sha256', content);
const placesOf = (content) => ({
  row: app.db.exists('SELECT 1 FROM small_outputs WHERE hash = ?', hashOf(content)),
  file: existsSync(app.blobs.pathOf(hashOf(content))),
});

it.each([
  ['of 4,096 bytes', Buffer.from('é'.padEnd(4095)), true],
  ['of 4,097 bytes', Buffer.from('é'.padEnd(4096)), false],
  ['in UTF-16', Buffer.from('\ufeffé\r\n', 'utf16le'), true],
  ['in Windows-1252', Buffer.from('é\r\n', 'latin1'), true],
])('judges an output %s, and gives it back byte for byte', async (_, content, isRow) => {
  const { id, verdict } = await ada.submit('cup/plain', { t0: content });
  expect([verdict, placesOf(content)]).toEqual(['accepted', { row: isRow, file: !isRow }]);
  expect(Buffer.from((await ada.get(`/submissions/${id}/outputs/t0`)).bytes)).toEqual(content);
});

it('gives a checker the very bytes, where those are what counts', async () => {
  expect((await ada.submit('cup/exact', { t0: 'a b\n' })).verdict).toBe('wrong-answer');
  expect((await ada.submit('cup/exact', { t0: 'a b' })).verdict).toBe('accepted');
});

it("lets a right output take the place of its answer's lost file", async () => {
  rmSync(app.blobs.pathOf(hashOf('a b')));
  expect((await (await admin.newContestant('cy')).submit('cup/exact', { t0: 'a b' })).verdict).toBe('accepted');
  expect(placesOf('a b').file).toBe(true);
});

it('keeps the outputs of an upload of more than 256 KiB as files, however small each is', async () => {
  const outputs = NAMES.map((name, index) => [name, 'é'.padEnd(4094 - (index % 2), '\n')]);
  expect((await ada.submit('cup/plain', Object.fromEntries(outputs))).verdict).toBe('accepted');
  expect(placesOf(outputs[0][1])).toEqual({ row: false, file: true });
});

it('takes a damaged row for a fault of the judge, which sending it again mends', async () => {
  await admin.api('PUT', '/problems/plain/hold', { onHold: true });
  const reply = await ada.send('cup/plain', { t1: ['é \t', 'x'] });
  app.db.run('UPDATE small_outputs SET content = ? WHERE hash = ?', Buffer.from('rot'), hashOf('é \t'));
  await admin.api('PUT', '/problems/plain/hold', { onHold: false });
  expect((await ada.verdictOf(reply)).verdict).toBe('judge-error');
  expect((await checkData(site.data)).lost).toEqual([hashOf('é \t')]);
  expect((await ada.submit('cup/plain', { t1: 'é \t' })).verdict).toBe('accepted');
  expect(await checkData(site.data)).toMatchObject({ faults: [], lost: [] });
});

it('clears old rows that nothing names, and no others', async () => {
  const bo = await admin.newContestant('bo');
  await ada.submit('cup/plain', { t2: 'shared' });
  await bo.submit('cup/plain', { t2: 'shared', t3: 'old' });
  app.db.run('UPDATE small_outputs SET kept_at = 0');
  await bo.submit('cup/plain', { t4: 'young' });
  await admin.api('DELETE', '/contests/cup/contestants/bo');
  await clearUnusedFiles(app);
  expect(['shared', 'old', 'young'].map((text) => placesOf(text).row)).toEqual([true, false, true]);
  expect(await checkData(site.data)).toMatchObject({ faults: [], lost: [] });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DiskBlobs } from '../../../common/blobs/disk-blobs.ts';
import { Refusal } from '../../../server/base/refusal.ts';
import { readPackageFolder } from '../../../server/domain/packages/read-package.ts';
import { ITALIAN, LAYOUTS, POLYGON, TERRY, TPS } from './layout-samples.ts';
import {
  blobs,
  filesIn,
  limits,
  link,
  newFolder,
  notesOf,
  readPackageZip,
  textOf,
  writeFolder,
  writeZip,
} from './packages.ts';

const read = (files) => readPackageFolder(writeFolder(files), blobs, limits);
const edited = (files, path, before, after) => ({ ...files, [path]: files[path].replace(before, after) });

test.each(Object.keys(LAYOUTS))('%s reads the same as Windows saves it', async (name) => {
  const saved = Object.entries(LAYOUTS[name]).map(([path, text]) => [
    `task/${path}`,
    /\.(json|yaml|xml)$|GEN|data$/.test(path) ? `\ufeff${text.replaceAll('\n', '\r\n')}` : text,
  ]);
  expect(await readPackageZip(await writeZip(Object.fromEntries(saved)), blobs, limits)).toEqual(
    await read(LAYOUTS[name]),
  );
});

test.each(Object.keys(LAYOUTS))('%s, damaged, is read whole or refused with nothing stored', async (name) => {
  const files = LAYOUTS[name];
  const scraps = ['', '"', '-1', '1e99', '[', '<', '#ST:', '@include x', '../', 'null', 'constructor', '\n', '\0'];
  const damage = fc.tuple(
    fc.constantFrom(...Object.keys(files).slice(0, 4)),
    fc.nat(900),
    fc.nat(30),
    fc.constantFrom(null, ...scraps),
  );
  await fc.assert(
    fc.asyncProperty(damage, async ([path, place, length, scrap]) => {
      const text = files[path];
      const store = newFolder();
      const at = place % text.length;
      const folder = writeFolder({
        ...files,
        [path]: scrap === null ? null : text.slice(0, at) + scrap + text.slice(at + length),
      });
      const outcome = await readPackageFolder(folder, new DiskBlobs(store), limits).catch((error) => error);
      if (outcome instanceof Refusal) return void expect(filesIn(store)).toEqual([]);
      const isWhole = ({ input, recipe, settings }) => Boolean(input ?? recipe) && settings.maxScore >= 0;
      expect(outcome.testCases?.every(isWhole) ?? outcome).toBe(true);
    }),
    { seed: 19, numRuns: 50 },
  );
});

test.each([
  ['of the type Communication', edited(TPS, 'problem.json', 'OutputOnly', 'Communication')],
  ['"outputonly" is unknown', edited(TPS, 'problem.json', 'OutputOnly', 'outputonly')],
  ['interactive', edited(POLYGON, 'problem.xml', '<assets>', '<assets><interactor/>')],
  ['The checker cor/correttore is not in', { ...ITALIAN, 'cor/correttore.js': null, 'cor/correttore': '\x7fELF' }],
  ['The generator gen/echo is not in the package', { ...TPS, 'gen/echo.js': null }],
  ['managers/util.py leads out', { ...TERRY, 'managers/util.py': link('../../util.py') }],
])('a refusal says "%s"', (message, files) => expect(read(files)).rejects.toThrow(message));

test('subtasks go by their index, whatever their order in the file', async () => {
  const subtasks = { large: { index: 2, score: 60 }, small: { index: 1, score: 40 } };
  expect(await read({ ...TPS, 'subtasks.json': JSON.stringify({ subtasks }) })).toEqual(await read(TPS));
});

test('stored answers stand in for a solution, and the lack of both is noted', async () => {
  const files = { ...ITALIAN, 'sol/soluzione.js': null };
  expect(notesOf(await read(files))).toContain('will judge wrongly');
  const { testCases } = await read({ ...files, 'output/output0.txt': '2' });
  expect(textOf(testCases[0].suppliedAnswer)).toBe('2');
});

test('groups in any script stay apart, and a solution is no figure', async () => {
  const xml = POLYGON['problem.xml'].replace(/(group|name)="1"/g, '$1="а"').replace(/(group|name)="2"/g, '$1="б"');
  expect((await read({ ...POLYGON, 'problem.xml': xml })).rules.groups.map(({ name }) => name)).toEqual([
    'u430',
    'u431',
  ]);
  const { statement } = await read({
    ...ITALIAN,
    'testo/english.tex': '\\section{soluzione}',
    'testo/soluzione.pdf': '%PDF',
  });
  expect(statement.files).toEqual({});
});

test('a link out of a folder that is not read refuses nothing, and one to echo makes each line an input', async () => {
  const content = await read({
    ...ITALIAN,
    'gen/generatore.js': null,
    'gen/generatore.sh': link('/bin/echo'),
    'testo/logo.png': link('../../logo.png'),
  });
  expect(content.testCases.map(({ input }) => textOf(input))).toEqual(['1\n', '2\n', '3\n']);
  expect(notesOf(content)).toContain('testo/logo.png');
});

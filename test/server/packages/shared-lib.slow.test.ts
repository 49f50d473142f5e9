import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Staging } from '../../../server/base/uploads/staging.ts';
import { keepProgram } from '../../../server/domain/authoring/read-program.ts';
import { readPackageFolder, readPackages } from '../../../server/domain/packages/read-package.ts';
import { solve } from '../../../worker/handlers/run-roles.ts';
import { Runner } from '../../../worker/programs/runner.ts';
import { blobs, limits, link, MINIMAL, newFolder, readPackageZip, textOf, writeFolder, writeZip } from './packages.ts';

const SOLVER = 'submissions/accepted/double.ts';
const PACKAGE = { ...MINIMAL, [SOLVER]: "import { factor } from '#lib/factor.ts';\nconsole.log(factor);\n" };
const SHARED = { 'lib/SHARED.md': '', 'lib/factor.ts': 'export const factor = 2;\n' };

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** Reads the package `a`, which lies on disk beside these files. */
const readBeside = (files) =>
  readPackageFolder(join(writeFolder({ ...within('a', PACKAGE), ...files }), 'a'), blobs, limits);

const filesOf = ({ rules }) => Object.keys(rules.solver.files).sort();

async function outputOf({ rules, testCases }) {
  const workshop = { blobs, runner: await Runner.create(blobs, newFolder()), limits: limits.run };
  return textOf(await solve(workshop, rules.solver, testCases[0].input.hash));
}

it('stores the modules of the shared folder beside a package with its programs', async () => {
  const content = await readBeside(SHARED);
  expect(filesOf(content)).toEqual(['lib/factor.ts', SOLVER]);
  expect(content.origin.notes).toEqual([]);
  expect(await outputOf(content)).toBe('2\n');
});

it("shares them among a zip's packages, and prefers a package's own file", async () => {
  const own = { ...PACKAGE, 'lib/factor.ts': 'export const factor = 3;\n' };
  const zip = await writeZip(within('contest', { ...SHARED, ...within('a', PACKAGE), ...within('b', own) }));
  const packages = await readPackages(zip, blobs, limits);
  expect(await Promise.all(packages.map(([, { content }]) => outputOf(content)))).toEqual(['2\n', '3\n']);
});

it('takes no link, folder or other kind of file from the shared folder', async () => {
  const others = { 'private.ts': '', 'lib/link.ts': link('../private.ts'), 'lib/deep/a.ts': '', 'lib/notes.txt': '' };
  expect(filesOf(await readBeside({ ...SHARED, ...others }))).toEqual(['lib/factor.ts', SOLVER]);
});

it.each([
  ['is not marked as shared', { ...SHARED, 'lib/SHARED.md': null }],
  ['is a link', { ...within('elsewhere', SHARED), lib: link('elsewhere/lib') }],
])('leaves alone a lib that %s', async (_, files) => {
  expect(filesOf(await readBeside(files))).toEqual([SOLVER]);
});

it('reads nothing beside a zip, and says how to supply the missing module', async () => {
  const folder = writeFolder({ ...SHARED, 'a.zip': readFileSync(await writeZip(PACKAGE)) });
  const content = await readPackageZip(join(folder, 'a.zip'), blobs, limits);
  await expect(outputOf(content)).rejects.toThrow("There is no lib/factor.ts. Copy it into the package's lib/");
});

it('keeps the modules for a new solver that imports them and is sent alone', async () => {
  const { rules, testCases } = await readBeside(SHARED);
  const source = Buffer.from(PACKAGE[SOLVER].replace('(factor)', '(factor * 5)'));
  const { program } = await Staging.during(blobs, async (staging) =>
    keepProgram('solver', [await staging.add('better.ts', [source])], rules.solver, staging),
  );
  expect(await outputOf({ rules: { solver: program }, testCases })).toBe('10\n');
});

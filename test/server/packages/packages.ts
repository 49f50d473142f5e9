import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';
import { ZipFile } from 'yazl';
import { DiskBlobs } from '../../../common/blobs/disk-blobs.ts';
import { readLimits } from '../../../server/base/settings.ts';
import { readLonePackage, readPackageFolder } from '../../../server/domain/packages/read-package.ts';

export const newFolder = () => mkdtempSync(join(inject('scratch'), 'package-'));

export const blobs = new DiskBlobs(newFolder());

export const limits = readLimits({});

export const textOf = ({ hash }) => readFileSync(blobs.pathOf(hash), 'utf8');

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());

export const link = (target) => ({ target });

export const MINIMAL = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Doubling\n',
  'statement/problem.en.md': 'Double the number.\n',
  'data/secret/1.in': '1\n',
  'data/secret/1.ans': '2\n',
};

/** A null content leaves the file out. */
const present = (files) => Object.entries(files).filter(([, content]) => content !== null);

export function writeFolder(files) {
  const folder = newFolder();
  for (const [path, content] of present(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content.target) symlinkSync(content.target, join(folder, path));
    else writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** `alter` changes the archive's bytes, for what no well-behaved packer writes. */
export async function writeZip(files, alter = (bytes) => bytes) {
  const zip = new ZipFile();
  for (const [path, content] of present(files)) {
    const options = { mode: content.target ? 0o120777 : 0o100644, compress: content.length > 1000 };
    zip.addBuffer(Buffer.from(content.target ?? content), path, options);
  }
  zip.end();
  const path = join(newFolder(), 'package.zip');
  writeFileSync(path, alter(Buffer.concat(await zip.outputStream.toArray())));
  return path;
}

export const replacing = (before, after) => (bytes) =>
  Buffer.from(bytes.toString('latin1').replaceAll(before, after), 'latin1');

/** Imports the minimal package with these files added. */
export const read = (files, given = {}, store = blobs) =>
  readPackageFolder(writeFolder({ ...MINIMAL, ...files }), store, { ...limits, ...given });

export const readPackageZip = async (path, store, given) => (await readLonePackage(path, 'zip', store, given)).content;

export const readZipped = async (files, given = {}, store = blobs) =>
  readPackageZip(await writeZip({ ...MINIMAL, ...files }), store, { ...limits, ...given });

/** An input for each place below data/. */
export const inputsAt = (...places) => Object.fromEntries(places.map((place) => [`data/${place}.in`, '1\n']));

export const notesOf = ({ origin }) => origin.notes.join('\n');

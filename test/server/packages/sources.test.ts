import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DiskBlobs } from '../../../common/blobs/disk-blobs.ts';
import { readPackageFolder, readPackages } from '../../../server/domain/packages/read-package.ts';
import {
  blobs,
  filesIn,
  limits,
  link,
  MINIMAL,
  newFolder,
  read,
  readPackageZip,
  readZipped,
  replacing,
  textOf,
  writeFolder,
  writeZip,
} from './packages.ts';

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

function upload(files) {
  const folder = writeFolder(Object.fromEntries(Object.values(files).entries()));
  const listed = Object.keys(files).map((name, index) => {
    const path = join(folder, String(index));
    return { name, data: path, size: readFileSync(path).length };
  });
  return readPackages(listed, blobs, limits).then(([[, read]]) => read.content ?? Promise.reject(read));
}

test('a folder, a zip and an upload give the same problem, through wrapping folders and clutter', async () => {
  const files = {
    ...within('Downloads/doubling', { ...MINIMAL, '.DS_Store': 'x', 'data/secret/._1.in': 'x', '.git/HEAD': 'x' }),
    '__MACOSX/doubling/._problem.yaml': 'x',
  };
  const plain = await read({});
  expect(plain.origin.notes).toEqual([]);
  expect(await readPackageFolder(writeFolder(files), blobs, limits)).toEqual(plain);
  expect(await readPackageZip(await writeZip(files), blobs, limits)).toEqual(plain);
  expect(await upload(files)).toEqual(plain);
  const fromWindows = await writeZip(MINIMAL, replacing('data/secret/', 'data\\secret\\'));
  expect(await readPackageZip(fromWindows, blobs, limits)).toEqual(plain);
});

test('no package, or several, is refused', async () => {
  await expect(upload({ 'notes.txt': 'x' })).rejects.toThrow('There is no problem.yaml');
  await expect(
    readPackageFolder(writeFolder({ ...within('a', MINIMAL), ...within('b', MINIMAL) }), blobs, limits),
  ).rejects.toThrow('here: a and b');
  await expect(readPackageFolder(join(newFolder(), 'typo'), blobs, limits)).rejects.toThrow('no such file or folder');
});

describe.each([
  ['on disk', read],
  ['in a zip', readZipped],
])('%s', (_, importWith) => {
  test('links to files, folders and other links are followed', async () => {
    const { testCases } = await importWith({
      'data/secret/a/x.in': link('../1.in'),
      'data/secret/b': link('a'),
      'data/sample/s.in': link('../secret/b/x.in'),
    });
    expect(testCases.map(({ name }) => name)).toEqual(['s', '1', 'a-x', 'b-x']);
    expect(testCases.map(({ input }) => textOf(input))).toEqual(['1\n', '1\n', '1\n', '1\n']);
  });

  test.each([
    [{ 'data/secret/2.in': link('../../../outside') }, 'data/secret/2.in leads out of the package'],
    [{ 'data/secret/2.in': link(join(writeFolder({ other: '1\n' }), 'other')) }, 'leads out of the package'],
    [{ 'data/secret/2.in': link('gone.in') }, 'leads to gone.in, which is not there'],
    [{ 'data/a': link('b'), 'data/b': link('a') }, 'leads in a circle'],
    [{ 'data/secret/up': link('..') }, 'data/secret/up leads in a circle'],
    [{ 'x/to': link('../y'), 'y/to': link('../x') }, 'leads in a circle'],
  ])('a bad link is refused: %j', async (files, message) => {
    await expect(importWith(files)).rejects.toThrow(message);
  });

  test('links that multiply folders meet the limit on files', async () => {
    const files = { 'f20/end': 'x' };
    for (let level = 0; level < 20; level++) {
      for (const name of 'ab') files[`f${level}/${name}`] = link(`../f${level + 1}`);
    }
    await expect(importWith(files, { packageFiles: 200 })).rejects.toThrow('more files than the limit of 200');
  });

  test.each([
    [{}, { packageFiles: 3 }, 'more files than the limit of 3'],
    [{ 'attachments/big': 'x'.repeat(5000) }, { packageBytes: 4096 }, /attachments\/big.*4 KiB/],
    [{ 'data/secret/2.in': `${'1'.repeat(1024)}\n` }, { inputBytes: 1024 }, /2\.in is larger than the limit of 1 KiB/],
    [{ 'data/secret/2.in': Buffer.alloc(1000, 0xe9) }, { inputBytes: 1024 }, /2\.in, as UTF-8 text, is larger/],
    [{ 'statement/problem.en.md': 'x'.repeat(2 ** 20 + 1) }, {}, /problem\.en\.md is larger than the limit of 1 MiB/],
    [{ 'data/secret/2.in': '%PDF-1.4\n%' }, {}, '2.in is a PDF document'],
  ])('a refusal names its cause and stores nothing (%#)', async (files, given, message) => {
    const home = newFolder();
    await expect(importWith(files, given, new DiskBlobs(home))).rejects.toThrow(message);
    expect(filesIn(home)).toEqual([]);
  });
});

test('a path that leaves the package, or comes twice, is refused', async () => {
  const zipped = async (before, after) =>
    readPackageZip(await writeZip({ ...MINIMAL, [before]: 'x' }, replacing(before, after)), blobs, limits);
  await expect(zipped('up/stray', '../stray')).rejects.toThrow('../stray leads out of the package');
  await expect(zipped('_stray', '/stray')).rejects.toThrow('/stray leads out of the package');
  await expect(zipped('problem.twin', 'problem.yaml')).rejects.toThrow('problem.yaml is in the package twice');
  await expect(upload({ ...MINIMAL, 'a/../../b': 'x' })).rejects.toThrow('leads out of the package');
  await expect(read({ 'linejudge.yaml': 'generator: ../g.py' })).rejects.toThrow('generator: Write a path inside');
});

test('a damaged zip is refused', async () => {
  const files = { ...MINIMAL, 'data/secret/1.in': 'intact\n', 'data/secret/1.ans': '0'.repeat(70_000) };
  const zipped = async (alter) => readPackageZip(await writeZip(files, alter), blobs, limits);
  await expect(zipped(replacing('intact', 'broken'))).rejects.toThrow(/1\.in in the zip .*checksum/);
  await expect(zipped((bytes) => bytes.subarray(0, 200))).rejects.toThrow('not a zip, or is cut short');
  const understatingSize = replacing('\x70\x11\x01\x00', '\x10\x00\x00\x00');
  await expect(zipped(understatingSize)).rejects.toThrow(/1\.ans in the zip cannot be unpacked/);
});

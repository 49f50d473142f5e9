import { randomBytes } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { expect, it } from 'vitest';
import { fromBufferPromise } from 'yauzl';
import { writeZip } from '../../server/base/zip-writer.ts';
import { unzipped } from '../support/zip.ts';

const entry = (path, bytes, more = {}) => ({ path, mode: 0o664, size: bytes.length, content: bytes, ...more });

async function zipped(entries) {
  const pieces = [];
  for await (const piece of writeZip(entries, new Date(2030, 4, 1, 9, 30, 10))) pieces.push(piece);
  return Buffer.concat(pieces);
}

it('writes stored, compressed and streamed files, with their names, modes, time and checksums', async () => {
  const long = randomBytes(200_000);
  const files = { empty: Buffer.alloc(0), 'é/王': Buffer.from('1\n'), text: Buffer.alloc(5000, 'a'), long, huge: long };
  const more = {
    long: { content: [long.subarray(0, 70_000), long.subarray(70_000)], mode: 0o755 },
    huge: { content: [long], size: 2 ** 32 },
  };
  const zip = await zipped(Object.entries(files).map(([path, bytes]) => entry(path, bytes, more[path])));
  expect(await unzipped(zip)).toEqual(files);
  for await (const one of (await fromBufferPromise(zip)).eachEntry())
    expect([one.crc32, one.externalFileAttributes >>> 16, one.getLastModDate()]).toEqual([
      crc32(files[one.fileName]),
      one.fileName === 'long' ? 0o100755 : 0o100664,
      new Date(2030, 4, 1, 9, 30, 10),
    ]);
});

it('counts more entries than 16 bits hold', async () => {
  const zip = await zipped(Array.from({ length: 66_000 }, (_, index) => entry(`${index}`, Buffer.alloc(0))));
  expect((await fromBufferPromise(zip)).entryCount).toBe(66_000);
});

it('fails with a file that cannot be read', async () => {
  async function* failing() {
    yield Buffer.from('start');
    throw new Error('unreadable');
  }
  await expect(zipped([entry('a', 'start', { content: failing() })])).rejects.toThrow('unreadable');
});

it.each(['../a', 'a/../../b', 'a\\..\\..\\b', '/a', 'C:a'])('refuses the path %s', async (path) => {
  await expect(zipped([entry(path, Buffer.alloc(0))])).rejects.toThrow('leads out');
});

import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Chunks } from '../../../common/blobs/blobs.ts';
import { streamOf } from '../../../common/text/file-data.ts';
import * as said from '../../../common/words/quantities.ts';
import { own, say } from '../../../common/words/say.ts';
import { type Refusal, tooLarge } from '../refusal.ts';
import { archiveKind, asRefusal, linkRefusal, within } from './archives.ts';
import { type Allowance, peek, type StagedFile, type Staging } from './staging.ts';

const BLOCK_BYTES = 512;
/** The limit on an entry's headers. tar-stream copies each global PAX key for every later header: quadratic time. */
const MAX_HEADER_BYTES = 64 * 1024;
const MAX_PAX_KEYS = 100;
/** Between entries tar-stream is given this much at a time, so that it reads ahead by less than `MAX_HEADER_BYTES`. */
const SLICE_BYTES = 8 * 1024;
/** Each chunk costs a turn in the thread pool. */
const UNPACKED_CHUNK_BYTES = 256 * 1024;

export const isTar = (head: Buffer): boolean => head.toString('latin1', 257, 262) === 'ustar' && head.includes(0);

const headersTooLong = (archive: StagedFile): Refusal =>
  tooLarge(
    say(
      '{file} describes a file at more length than the limit of {limit} or {keys} attributes. Pack it again as a zip.',
      {
        file: own(archive.name),
        limit: said.bytes(MAX_HEADER_BYTES),
        keys: MAX_PAX_KEYS,
      },
    ),
  );

/** Takes a tar, a gzip of a tar, or a gzip of one file. A tar itself is never put on disk. */
export async function unpackTarOrGzip(
  archive: StagedFile,
  staging: Staging,
  allowance: Allowance,
  isWanted: (path: string) => boolean,
): Promise<StagedFile[]> {
  const packed = streamOf(archive.data);
  const plain =
    archiveKind(archive) === 'gzip'
      ? pipeline(packed, createGunzip({ chunkSize: UNPACKED_CHUNK_BYTES }), () => {})
      : packed;
  try {
    const { start, content } = await peek(BLOCK_BYTES, plain);
    if (isTar(start)) return await untar(archive, content, staging, allowance, isWanted);
    const metered = allowance.meter(say('{file}, unpacked,', { file: own(archive.name) }), content);
    return [await staging.add(archive.name.replace(/\.gz$/i, ''), metered)];
  } catch (error) {
    throw asRefusal(error, archive);
  } finally {
    plain.destroy();
  }
}

async function untar(
  archive: StagedFile,
  content: Chunks,
  staging: Staging,
  allowance: Allowance,
  isWanted: (path: string) => boolean,
): Promise<StagedFile[]> {
  let entryEnd = 0;
  // Headers that no entry follows are never reported, so only the count of bytes given can stop a run of them.
  async function* slices(): AsyncIterable<Buffer> {
    let given = 0;
    for await (const chunk of content) {
      for (let rest = chunk; rest.length > 0; ) {
        if (given - entryEnd > 2 * MAX_HEADER_BYTES) throw headersTooLong(archive);
        const slice = rest.subarray(0, Math.max(SLICE_BYTES, entryEnd - given));
        rest = rest.subarray(slice.length);
        given += slice.length;
        yield slice;
      }
    }
  }

  const entries = (await import('tar-stream')).extract();
  pipeline(Readable.from(slices(), { objectMode: false, highWaterMark: SLICE_BYTES }), entries as never, () => {});
  const files: StagedFile[] = [];
  for await (const entry of entries) {
    const { type, byteOffset, pax } = entry.header as typeof entry.header & { byteOffset: number; pax: object | null };
    const name = entry.header.name.replace(/^\.\/|\p{Cc}/gu, '').slice(-300);
    const size = type === 'directory' ? 0 : (entry.header.size ?? 0);
    const headerBytes = byteOffset - entryEnd;
    entryEnd = byteOffset + size;
    if (headerBytes > MAX_HEADER_BYTES || Object.keys(pax ?? {}).length > MAX_PAX_KEYS) throw headersTooLong(archive);
    allowance.list(own(archive.name), 1, headerBytes);
    if (type === 'directory' || !isWanted(name)) {
      allowance.skip(within(name, archive), size);
      entry.resume();
    } else if (type === 'file') {
      allowance.check(within(name, archive), size, size);
      files.push(await staging.add(name, allowance.meter(name, entry as AsyncIterable<Buffer>)));
    } else throw linkRefusal(name, archive);
  }
  return files;
}

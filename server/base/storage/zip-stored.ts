import { createReadStream, readFileSync, statSync } from 'node:fs';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../app.ts';
import { writeZip, type ZipEntry } from '../zip-writer.ts';
import { dataOf } from './small-outputs.ts';

/** An entry of a zip that is not stored, but made whenever it is read. */
export interface StreamedFile extends BlobRef {
  open(): Promise<AsyncIterable<Buffer>>;
}

export const isStreamed = (file: BlobRef): file is StreamedFile => 'open' in file;

/** A stored blob, or a text made for the zip: whole, or in parts where it is long. */
export type ZipContent = BlobRef | string | string[];
export type ZipListing = Iterable<[string, ZipContent]> | AsyncIterable<[string, ZipContent]>;

/** Reading and compressing this much at once is cheaper than a turn in the thread pool. */
const SMALL_BYTES = 64 * 1024;

function* inChunks(texts: string[]): Iterable<Buffer> {
  let chunk = '';
  for (const [index, text] of texts.entries()) {
    chunk += text;
    if (chunk.length < SMALL_BYTES && index < texts.length - 1) continue;
    const bytes = Buffer.from(chunk);
    for (let from = 0; from < bytes.length; from += SMALL_BYTES) yield bytes.subarray(from, from + SMALL_BYTES);
    chunk = '';
  }
}

/** Opens the file only once it is read, so that a zip abandoned before then leaves nothing open. */
async function* chunksOfFile(path: string): AsyncIterable<Buffer> {
  yield* createReadStream(path);
}

async function open(app: App, content: ZipContent): Promise<Pick<ZipEntry, 'size' | 'content'>> {
  if (typeof content === 'string' || Array.isArray(content)) {
    const texts = [content].flat();
    const size = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
    return { size, content: size <= SMALL_BYTES ? Buffer.from(texts.join('')) : inChunks(texts) };
  }
  if (isStreamed(content)) return { size: content.size, content: await content.open() };
  const data = await dataOf(app, content.hash);
  if (typeof data !== 'string') return { size: data.length, content: data };
  const { size } = statSync(data);
  return { size, content: size <= SMALL_BYTES ? readFileSync(data) : chunksOfFile(data) };
}

async function* entriesOf(app: App, listing: ZipListing): AsyncIterable<ZipEntry> {
  for await (const [path, content] of listing)
    yield { path, mode: /\/(build|run)$/.test(path) ? 0o755 : 0o664, ...(await open(app, content)) };
}

/** Each blob is checked against its hash and read only when the zip gets to it. */
export const zipOf = (app: App, listing: ZipListing, modifiedAt = new Date()): AsyncIterable<Buffer> =>
  writeZip(entriesOf(app, listing), modifiedAt);

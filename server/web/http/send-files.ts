import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { PassThrough, pipeline as pipe, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Response } from 'express';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { streamOf } from '../../../common/text/file-data.ts';
import { pace } from '../../../common/text/pace.ts';
import type { App } from '../../base/app.ts';
import { packedFile } from '../../base/storage/packed-files.ts';
import { dataOf, smallOutput } from '../../base/storage/small-outputs.ts';
import type { ZipEntries } from '../../base/uploads/archives.ts';
import type { AnyCall } from './route.ts';

/** A browser shows these; anything else it saves. */
const SHOWN_TYPES = /\.(svg|png|jpe?g|gif|webp|pdf)$/i;
/** Less than this fits in a few packets. */
const SMALLEST_PACKED_BYTES = 4096;
const CHUNK_CHARACTERS = 64 * 1024;

/** So that nothing in it can run as one of our pages. */
function describeFile(response: Response, name: string, use: 'save' | 'show'): void {
  const shown = use === 'show' && SHOWN_TYPES.test(name);
  if (shown) response.type(name.slice(name.lastIndexOf('.')));
  else response.attachment(name).type(use === 'save' ? 'text/plain' : 'application/octet-stream');
  // Browsers refuse to open their PDF viewer in a sandbox, and it has no access to our origin.
  if (!/\.pdf$/i.test(name) || !shown) {
    response.setHeader(
      'Content-Security-Policy',
      "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
    );
  }
}

/** With ranges. A file's name on disk changes with its content, and so is its tag. */
function sendFile(response: Response, path: string): Promise<void> {
  const options = { dotfiles: 'allow', etag: false, lastModified: false, cacheControl: false } as const;
  return new Promise((resolve, reject) => {
    response.setHeader('ETag', `"${basename(path)}"`).sendFile(path, options, (error?: NodeJS.ErrnoException) => {
      if (!error || response.headersSent || error.code === 'ECONNABORTED') return resolve();
      for (const name of ['Content-Disposition', 'Content-Type', 'Content-Encoding', 'ETag'])
        response.removeHeader(name);
      reject(error);
    });
  });
}

/** A small output goes whole, whatever range is asked for. */
export async function sendBlob(
  { app, response }: AnyCall,
  hash: string,
  name: string,
  use: 'save' | 'show',
): Promise<void> {
  // A damaged input would earn its reader a wrong answer.
  const data = await dataOf(app, hash);
  describeFile(response, name, use);
  if (typeof data === 'string') return sendFile(response, data);
  response.setHeader('ETag', `"${hash}"`).send(data);
}

/** For a text that everybody downloads. A range is one of the plain text. */
export async function sendSharedText(call: AnyCall, { hash, size }: BlobRef, name: string): Promise<void> {
  const { app, request, response } = call;
  const isWanted = size >= SMALLEST_PACKED_BYTES && !request.headers.range && request.acceptsEncodings('gzip');
  const pack = async () => pipe(createReadStream(await app.blobs.locate(hash)), createGzip(), () => {});
  const packed = isWanted && (await packedFile(app, `gzip ${hash}`, size, pack));
  response.vary('Accept-Encoding');
  if (!packed) return sendBlob(call, hash, name, 'save');
  describeFile(response.setHeader('Content-Encoding', 'gzip'), name, 'save');
  return sendFile(response, packed);
}

/** An entry of a zip that is not stored, but made whenever it is read. */
export interface StreamedFile extends BlobRef {
  open(): Promise<Readable>;
}

export const isStreamed = (file: BlobRef): file is StreamedFile => 'open' in file;

/** With an `mtime`, the same entries always give the same bytes. */
export async function zipOf(app: App, entries: ZipEntries, mtime = new Date()): Promise<PassThrough> {
  for (const content of entries.values()) {
    if (typeof content !== 'string' && !isStreamed(content)) await dataOf(app, content.hash);
    await pace();
  }
  const [zip, output] = [new (await import('yazl')).ZipFile(), new PassThrough()];
  zip.on('error', (error: Error) => output.destroy(error)).outputStream.pipe(output);
  // Left to itself, the archive keeps its file open for ever when the download is abandoned.
  let reading: Readable | undefined;
  const open = async (file: BlobRef): Promise<Readable> => {
    reading = isStreamed(file)
      ? await file.open()
      : streamOf(smallOutput(app, file.hash) ?? app.blobs.pathOf(file.hash));
    reading.on('error', (error) => output.destroy(error));
    return output.destroyed ? reading.destroy() : reading;
  };
  output.once('close', () => reading?.destroy());
  for (const [path, content] of entries) {
    // The lowest level packs text nearly as well, for a fraction of the processor time.
    const mode = /\/(build|run)$/.test(path) ? 0o100755 : 0o100664;
    if (typeof content === 'string') zip.addBuffer(Buffer.from(content), path, { mode, mtime });
    else
      zip.addReadStreamLazy(path, { mode, mtime, compressionLevel: 1 }, (use) =>
        open(content).then(
          (stream) => use(null, stream),
          (error) => output.destroy(error),
        ),
      );
  }
  zip.end();
  return output;
}

export async function sendZip({ app, response }: AnyCall, name: string, entries: ZipEntries): Promise<void> {
  const zip = await zipOf(app, entries);
  await sendStream(response.attachment(name), zip);
}

/** For one that everybody downloads. */
export async function sendSharedZip(call: AnyCall, name: string, entries: Map<string, BlobRef>): Promise<void> {
  const key = createHash('sha256')
    .update(JSON.stringify([...entries]))
    .digest('hex');
  const bytes = [...entries.values()].reduce((sum, { size }) => sum + size, 0);
  const packed = await packedFile(call.app, `zip ${key}`, bytes, () => zipOf(call.app, entries));
  return packed ? sendFile(call.response.attachment(name), packed) : sendZip(call, name, entries);
}

/** Joins short pieces into chunks, and lets other requests in while they are made. */
export async function* inChunks(pieces: Iterable<string>): AsyncIterable<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
    await pace();
  }
  yield chunk;
}

/** Goes at the reader's pace. A reader who leaves is no error. */
export async function sendStream(response: Response, content: AsyncIterable<Buffer | string>): Promise<void> {
  await pipeline(content, response).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  });
}

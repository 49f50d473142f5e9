import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline as pipe } from 'node:stream';
import { createGzip } from 'node:zlib';
import type { Response } from 'express';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { packedFile } from '../../base/storage/packed-files.ts';
import { dataOf } from '../../base/storage/small-outputs.ts';
import type { AnyCall } from './route.ts';

/** A browser shows these; anything else it saves. */
const SHOWN_TYPES = /\.(svg|png|jpe?g|gif|webp|pdf)$/i;
/** A smaller file fits in a few packets, and is not worth compressing. */
const SMALLEST_PACKED_BYTES = 4096;
const FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";
/** Browsers refuse to open their PDF viewer in a sandbox, and it has no access to our origin. Our own pages may embed it. */
const PDF_POLICY = "default-src 'none'; style-src 'unsafe-inline'; object-src 'self'; frame-ancestors 'self'";

/** Sets a file's headers so that nothing in it can run as one of the judge's pages. */
export function describeFile(response: Response, name: string, use: 'save' | 'show'): void {
  const shown = use === 'show' && SHOWN_TYPES.test(name);
  if (shown) response.type(name.slice(name.lastIndexOf('.')));
  else response.attachment(name).type(use === 'save' ? 'text/plain' : 'application/octet-stream');
  response.setHeader('Content-Security-Policy', shown && /\.pdf$/i.test(name) ? PDF_POLICY : FILE_POLICY);
}

/** Supports ranges. A file's name on disk changes with its content, and so serves as its ETag. */
export function sendFile(response: Response, path: string): Promise<void> {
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

/** The path of a compressed copy to send in a file's place, or null. A range refers to the file as it is. */
export async function gzippedCopy(
  { app, request, response }: AnyCall,
  key: string,
  size: number,
  locate: () => Promise<string>,
): Promise<string | null> {
  response.vary('Accept-Encoding');
  const isWanted = size >= SMALLEST_PACKED_BYTES && !request.headers.range && request.acceptsEncodings('gzip');
  const pack = async () => pipe(createReadStream(await locate()), createGzip(), () => {});
  return isWanted ? packedFile(app, `gzip ${key}`, size, pack) : null;
}

/** Sends a text that everybody downloads, compressed if possible. */
export async function sendSharedText(call: AnyCall, { hash, size }: BlobRef, name: string): Promise<void> {
  const { app, response } = call;
  const packed = await gzippedCopy(call, hash, size, () => app.blobs.locate(hash));
  if (!packed) return sendBlob(call, hash, name, 'save');
  describeFile(response.setHeader('Content-Encoding', 'gzip'), name, 'save');
  return sendFile(response, packed);
}

import { createReadStream, type ReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { ZipEntries } from '../../base/uploads/archives.ts';
import type { AnyCall } from './route.ts';

/** A browser shows these; anything else it saves. */
const SHOWN_TYPES = /\.(svg|png|jpe?g|gif|webp|pdf)$/i;

/** Sends a stored file so that nothing in it can run as one of our pages. */
export async function sendBlob(
  { app, response }: AnyCall,
  hash: string,
  name: string,
  use: 'save' | 'show',
): Promise<void> {
  // A damaged input would earn its reader a wrong answer.
  const path = await app.blobs.locate(hash);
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
  const options = { dotfiles: 'allow', etag: false, lastModified: false, cacheControl: false } as const;
  return new Promise((resolve, reject) => {
    response.sendFile(path, options, (error?: NodeJS.ErrnoException) => {
      if (!error || response.headersSent || error.code === 'ECONNABORTED') return resolve();
      response.removeHeader('Content-Disposition');
      response.removeHeader('Content-Type');
      reject(error);
    });
  });
}

export async function sendZip({ app, response }: AnyCall, name: string, entries: ZipEntries): Promise<void> {
  for (const content of entries.values()) if (typeof content !== 'string') await app.blobs.locate(content.hash);
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  zip.on('error', (error: Error) => response.destroy(error));
  // Left to itself, the archive keeps its file open for ever when the download is abandoned.
  let reading: ReadStream | undefined;
  const open = ({ hash }: BlobRef): ReadStream => {
    reading = createReadStream(app.blobs.pathOf(hash)).on('error', (error) => response.destroy(error));
    return response.closed ? reading.destroy() : reading;
  };
  response.once('close', () => reading?.destroy());
  for (const [path, content] of entries) {
    // The lowest level packs text nearly as well, for a fraction of the processor time.
    const mode = /\/(build|run)$/.test(path) ? 0o100755 : 0o100664;
    if (typeof content === 'string') zip.addBuffer(Buffer.from(content), path, { mode });
    else zip.addReadStreamLazy(path, { mode, compressionLevel: 1 }, (use) => use(null, open(content)));
  }
  zip.end();
  await sendStream(response.attachment(name), zip.outputStream);
}

/** Goes at the reader's pace. A reader who leaves is no error. */
export async function sendStream(response: Response, content: AsyncIterable<Buffer | string>): Promise<void> {
  await pipeline(content, response).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  });
}

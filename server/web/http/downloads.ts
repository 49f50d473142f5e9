// The one way to send a reply that takes work to make: a zip, an export or a gradebook.

import { createHash } from 'node:crypto';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { say } from '../../../common/words/say.ts';
import { perApp } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { packedFile } from '../../base/storage/packed-files.ts';
import { type ZipListing, zipOf } from '../../base/storage/zip-stored.ts';
import { inTurn, inTurns, Limits, ownerOf, type Pieces } from './download-turns.ts';
import type { AnyCall } from './route.ts';
import { sendFile } from './send-files.ts';

/** An open download holds memory until it is read. A whole room of visitors may share an address. */
const MAX_OPEN = { account: 4, address: 100 };
const MAX_WAIT_MS = 20_000;

/** `signal` aborts when the client leaves. */
type Prepare<Content> = (signal: AbortSignal) => Content | Promise<Content>;

interface Described {
  /** What it is saved as, which also gives its type. */
  name?: string;
  type?: string;
}

const openDownloads = perApp(() => new Limits());

const tooManyOpen = (): Refusal =>
  new Refusal(
    429,
    'too-many-downloads',
    say('Too many downloads of yours are under way. Let them finish or cancel them, then try again.'),
  ).retryAfter(5);

/** Waits a while for one of the caller's own downloads to end, if they have too many open. */
function onceThereIsRoom(call: AnyCall, send: () => Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    let isRefused = false;
    const timer = setTimeout(() => {
      isRefused = true;
      reject(tooManyOpen());
    }, MAX_WAIT_MS).unref();
    const begin = async (): Promise<void> => {
      clearTimeout(timer);
      if (!isRefused && !call.response.closed) await send();
    };
    openDownloads(call.app)
      .run(ownerOf(call), call.user ? MAX_OPEN.account : MAX_OPEN.address, begin)
      .then(resolve, reject);
  });
}

/** Sends at the reader's pace. A reader who leaves is not an error. */
export async function sendStream(response: Response, content: AsyncIterable<Buffer | string>): Promise<void> {
  await pipeline(content, response).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  });
}

/** A failure before the first chunk gets its usual reply. A later one cuts the connection, so it never looks whole. */
export function sendDownload(call: AnyCall, { name, type }: Described, prepare: Prepare<Pieces>): Promise<void> {
  const { app, request, response } = call;
  const owner = ownerOf(call);
  const leaving = new AbortController();
  const { signal } = leaving;
  response.once('close', () => leaving.abort());
  const send = async (): Promise<void> => {
    const pieces = await inTurn(app, owner, () => (signal.aborted ? [] : prepare(signal)));
    const chunks = inTurns(app, owner, pieces, signal);
    try {
      const first = await chunks.next();
      if (name) response.attachment(name);
      if (type) response.type(type);
      // Node throws away the body of a reply to HEAD as fast as it is made.
      if (request.method === 'HEAD') return void response.end();
      response.write(first.value);
      await sendStream(response, chunks);
    } finally {
      await chunks.return(null);
    }
  };
  return onceThereIsRoom(call, send).catch((error: unknown) => {
    if (error !== signal.reason) throw error;
  });
}

export const sendZip = (call: AnyCall, name: string, list: Prepare<ZipListing>): Promise<void> =>
  sendDownload(call, { name }, async (signal) => zipOf(call.app, await list(signal)));

/** Sends a zip that a whole contest downloads. It is made once, in the contest's turns, even if this client leaves. */
export async function sendSharedZip(call: AnyCall, name: string, entries: Map<string, BlobRef>): Promise<void> {
  const { app, param, response } = call;
  const key = createHash('sha256')
    .update(JSON.stringify([...entries]))
    .digest('hex');
  const bytes = [...entries.values()].reduce((sum, { size }) => sum + size, 0);
  const pack = async (): Promise<AsyncIterable<Buffer>> =>
    inTurns(app, `contest ${param('contest')}`, zipOf(app, entries));
  const packed = await packedFile(app, `zip ${key}`, bytes, pack);
  return packed ? sendFile(response.attachment(name), packed) : sendZip(call, name, () => entries);
}

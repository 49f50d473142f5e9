import type { Response } from 'express';
import type { Language } from '../../../common/words/language.ts';
import { perApp } from '../../base/app.ts';
import { followChanges } from '../../domain/changes.ts';
import { languageOf } from '../http/languages.ts';
import type { AnyCall } from '../http/route.ts';

const KEEP_ALIVE_MS = 20_000;
/** A client that has stopped reading is dropped at this backlog. It reconnects, and starts afresh. */
const MAX_UNSENT_BYTES = 256 * 1024;

export interface Stream {
  response: Response;
  userId: number | undefined;
  language: Language;
  /** Whether its sign-in still gives the rights that it was opened with. */
  isEntitled(): boolean;
}

export function frame(event: string, data: unknown): string {
  return `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
}

/** For what anybody may see. */
export function send({ response }: Stream, text: string | Buffer): void {
  if (response.writableLength > MAX_UNSENT_BYTES) response.destroy();
  else response.write(text);
}

/** Checks afresh, as the change log does not tell of a sign-in that expires. */
export function sendPrivately(stream: Stream, text: string | Buffer): void {
  if (stream.isEntitled()) send(stream, text);
  else stream.response.destroy();
}

export const openStreams = perApp((app) => {
  const streams = new Map<Response, Stream>();
  // A page whose rights have changed is cut off by this, and reconnects with those that it now has.
  followChanges(app, (changes) => {
    const userIds = new Set(changes.flatMap(({ kind, subjectId }) => (kind === 'account' ? subjectId : [])));
    for (const stream of userIds.size > 0 ? streams.values() : [])
      if (userIds.has(stream.userId ?? 0) && !stream.isEntitled()) stream.response.destroy();
  });
  return streams;
});

/** Turns a response into a stream of server-sent events, for as long as `isEntitled` holds. */
export function openStream({ app, request, response, user }: AnyCall, isEntitled: () => boolean): Stream {
  const stream = { response, userId: user?.id, language: languageOf(request), isEntitled };
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });
  // A named event rather than a comment, so that the page can tell a dead connection from a quiet one.
  const beat = (): void => sendPrivately(stream, frame('time', app.clock()));
  const timer = setInterval(beat, KEEP_ALIVE_MS);
  beat();
  openStreams(app).set(response, stream);
  response.once('close', () => {
    clearInterval(timer);
    openStreams(app).delete(response);
  });
  return stream;
}

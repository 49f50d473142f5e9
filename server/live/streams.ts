import type { Response } from 'express';
import { identify } from '../http/caller.ts';
import type { AnyCall } from '../http/route.ts';
import { type Judge, perJudge } from '../judge.ts';

const KEEP_ALIVE_MS = 20_000;
/** A client that has stopped reading is dropped at this backlog. It reconnects, and starts afresh. */
const MOST_UNSENT_BYTES = 256 * 1024;

export function frame(event: string, data: unknown): string {
  return `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
}

export function send(response: Response, text: string | Buffer): void {
  if (response.writableLength > MOST_UNSENT_BYTES) response.destroy();
  else response.write(text);
}

export const openStreams = perJudge(() => new Map<Response, number | undefined>());

/** Their pages reconnect, with whatever rights they now have. */
export function closeStreamsOf(judge: Judge, userId: number): void {
  for (const [response, owner] of openStreams(judge)) if (owner === userId) response.destroy();
}

/** Turns a response into a stream of server-sent events, for as long as its sign-in lasts. */
export function openStream({ judge, request, response, user }: AnyCall): void {
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });
  // A named event rather than a comment, so that the page can tell a dead connection from a quiet one.
  const beat = (): void => {
    if (identify(judge, request)?.id === user?.id) send(response, frame('time', judge.clock()));
    else response.destroy();
  };
  const timer = setInterval(beat, KEEP_ALIVE_MS);
  beat();
  openStreams(judge).set(response, user?.id);
  response.once('close', () => {
    clearInterval(timer);
    openStreams(judge).delete(response);
  });
}

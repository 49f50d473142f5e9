import type { Response } from 'express';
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

export const openStreams = perJudge(() => new Set<Response>());

/** Turns a response into a stream of server-sent events. */
export function openStream(judge: Judge, response: Response): void {
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });
  // A named event rather than a comment, so that the page can tell a dead connection from a quiet one.
  const beat = (): void => send(response, frame('time', judge.clock()));
  const timer = setInterval(beat, KEEP_ALIVE_MS);
  beat();
  openStreams(judge).add(response);
  response.once('close', () => {
    clearInterval(timer);
    openStreams(judge).delete(response);
  });
}

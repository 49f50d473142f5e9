// Sends what the database says is owed to another service, one piece at a time.

import { setImmediate as nextTurn } from 'node:timers/promises';
import type { App } from './app.ts';

const LOOK_EVERY_MS = 250;
const FIRST_DELAY_MS = 2000;
const MAX_DELAY_MS = 10 * 60_000;

/** How long to wait after a piece has failed this many times. */
export const retryDelay = (tries: number): number => Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** (tries - 1));

/**
 * `sendNext` tries one piece that is due, and returns whether there was one. The returned function stops the outbox. A
 * piece that is under way then stays owed, and is sent again after the next start.
 */
export function startOutbox(app: App, sendNext: () => Promise<boolean>): () => void {
  let isStopped = false;
  const drain = async (): Promise<void> => {
    try {
      while (!isStopped && (await sendNext())) await nextTurn();
    } catch (error) {
      if (!isStopped) app.log.error({ err: error }, 'An outbox failed, and will be tried again');
    }
    if (!isStopped) timer.refresh();
  };
  const timer = setTimeout(drain, LOOK_EVERY_MS).unref();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}

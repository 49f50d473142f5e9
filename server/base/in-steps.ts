import { setTimeout as sleep } from 'node:timers/promises';
import { type App, perApp } from './app.ts';

const TRY_AGAIN_MS = 1000;

/** The steps whose last try failed. */
const failingOf = perApp(() => new Set<() => boolean>());

/** Whether some work in steps cannot go on for now, so that no request should wait for its end. */
export const isStalled = (app: App): boolean => failingOf(app).size > 0;

/**
 * For writes that are too many for one transaction. `step` does some, and returns whether more are left. One that fails,
 * as on a full disk, is tried again, so this resolves only when all is done or the judge stops.
 */
export async function inSteps(app: App, what: string, step: () => boolean): Promise<void> {
  const { db, log } = app;
  for (let isMoreLeft = true; isMoreLeft && db.connection.open; ) {
    try {
      isMoreLeft = await db.sharedTransaction(step);
      failingOf(app).delete(step);
    } catch (error) {
      failingOf(app).add(step);
      log.error({ err: error }, `${what} failed, and will be tried again`);
      await sleep(TRY_AGAIN_MS, null, { ref: false });
    }
  }
}

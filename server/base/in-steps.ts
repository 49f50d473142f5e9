import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from './app.ts';

const TRY_AGAIN_MS = 1000;

/**
 * For writes that are too many for one transaction. `step` does some, and returns whether more are left. One that fails,
 * as on a full disk, is tried again, so this resolves only when all is done or the judge stops.
 */
export async function inSteps({ db, log }: App, what: string, step: () => boolean): Promise<void> {
  for (let isMoreLeft = true; isMoreLeft && db.connection.open; ) {
    try {
      isMoreLeft = await db.sharedTransaction(step);
    } catch (error) {
      log.error({ err: error }, `${what} failed, and will be tried again`);
      await sleep(TRY_AGAIN_MS, null, { ref: false });
    }
  }
}

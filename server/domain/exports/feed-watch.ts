// One timer looks for news in a live feed on behalf of all its followers, so an idle follower does no work of its own.

import type { App } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import { RECALCULATING } from '../standings/recalculating.ts';
import type { Epoch } from './feed-epochs.ts';
import type { LiveFeed } from './live-feed.ts';
import { lastPositionIn } from './stored-feed.ts';

const LOOK_EVERY_MS = 300;

interface Waiter {
  feed: Epoch;
  position: number;
  /** When the waiter is woken even without news, by `performance.now()`. */
  until: number;
  wake(current: Epoch | null): void;
}

export class FeedWatch {
  private readonly waiters = new Set<Waiter>();
  private isLooking = false;

  constructor(
    private readonly app: App,
    private readonly live: LiveFeed,
  ) {}

  /** Waits for events past a position. Resolves to the current epoch, or to null if the feed failed or the client left. */
  untilNews(wanted: Omit<Waiter, 'wake'>, client: Client): Promise<Epoch | null> {
    return new Promise((resolve) => {
      if (client.closed) return resolve(null);
      const leave = (): void => waiter.wake(null);
      const waiter: Waiter = {
        ...wanted,
        wake: (current) => {
          this.waiters.delete(waiter);
          client.off('close', leave);
          resolve(current);
        },
      };
      client.once('close', leave);
      this.waiters.add(waiter);
      this.lookSoon();
    });
  }

  private lookSoon(): void {
    if (this.isLooking || this.waiters.size === 0) return;
    this.isLooking = true;
    setTimeout(async () => {
      await this.look();
      this.isLooking = false;
      this.lookSoon();
    }, LOOK_EVERY_MS).unref();
  }

  private async look(): Promise<void> {
    // A follower who comes during the catching up may know a newer epoch than it gives.
    const waiters = [...this.waiters];
    if (waiters.length === 0) return;
    try {
      const current = await this.live.catchUp();
      const last = lastPositionIn(this.app, current);
      const now = performance.now();
      for (const { feed, position, until, wake } of waiters)
        if (feed.id !== current.id || last > position || now >= until) wake(current);
    } catch (error) {
      const isTemporary = (error as { code?: string }).code === RECALCULATING;
      const now = performance.now();
      for (const { feed, until, wake } of waiters) if (!isTemporary || now >= until) wake(isTemporary ? feed : null);
    }
  }
}

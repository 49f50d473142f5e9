import { setTimeout as sleep } from 'node:timers/promises';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';

const WINDOW_SECONDS = 15 * 60;
const MAX_WAIT_MS = 10_000;

/** Past its free tries, a key's tries take turns. Nothing is ever locked, so a rival's guesses leave no ban behind. */
class Pacer {
  private readonly tries: RateLimiterMemory;
  private readonly nextTurn = new Map<string, number>();

  constructor(
    private readonly freeTries: number,
    private readonly everyMs: number,
  ) {
    this.tries = new RateLimiterMemory({ points: Number.MAX_SAFE_INTEGER, duration: WINDOW_SECONDS });
  }

  async wait(key: string): Promise<void> {
    if ((await this.tries.consume(key)).consumedPoints <= this.freeTries) return;
    const turn = Math.max(performance.now(), this.nextTurn.get(key) ?? 0) + this.everyMs;
    if (turn - performance.now() > MAX_WAIT_MS) {
      throw new Refusal(
        429,
        'too-many-tries',
        say('Many wrong passwords are coming from here. Try again in a few seconds.'),
      ).retryAfter(5);
    }
    this.nextTurn.set(key, turn);
    await sleep(turn - performance.now());
    if (this.nextTurn.get(key) === turn) this.nextTurn.delete(key);
  }

  async forgive(key: string): Promise<void> {
    await this.tries.reward(key);
  }
}

// An address has many free tries, since a whole hall may sign in through one at the same moment.
const pacersOf = perApp(() => ({ account: new Pacer(10, 1000), address: new Pacer(3000, 100) }));

/** Slows down guessing. A try counts as wrong from its start, so that a burst gains nothing, and is forgiven if it was right. */
export async function throttled(
  app: App,
  { address, account }: { address: string; account: string },
  check: () => Promise<void>,
): Promise<void> {
  const pacers = pacersOf(app);
  const paced: [Pacer, string][] = [
    [pacers.account, `${address} ${account}`],
    [pacers.address, address],
  ];
  for (const [pacer, key] of paced) await pacer.wait(key);
  await check();
  for (const [pacer, key] of paced) await pacer.forgive(key);
}

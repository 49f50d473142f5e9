import { Refusal } from '../../base/refusal.ts';

/** Under overload, what comes `first` never waits, and what comes `last` waits for all else. */
export type Urgency = 'first' | 'usual' | 'last';

/** How long one turn of the event loop goes on beginning requests that could wait. An upload takes several turns. */
const TURN_MS = 5;
const MOST_BEGUN_IN_A_TURN = { usual: 32, last: 1 };
const MOST_WAITING = 5000;
/** A sign-in has its own queue to wait in anyway. */
const LONGEST_WAIT_MS = { usual: 3000, last: 60_000 };

interface Waiting {
  since: number;
  begin(): void;
  refuse(refusal: Refusal): void;
}

const busy = (): Refusal =>
  new Refusal(
    503,
    'busy',
    'The judge is very busy. It still takes uploads. Try this again in a few seconds.',
  ).retryAfter(2 + 4 * Math.random());

/** Keeps the event loop's turns short when more is asked than can be served, so that uploads and new connections get in. */
export class Turns {
  private readonly waiting = { usual: [] as Waiting[], last: [] as Waiting[] };
  /** Null between turns in which anything was begun. */
  private endsAt: number | null = null;

  /** Node accepts one connection in a turn, so while they are arriving a turn does as little as it can. */
  readonly onConnection = (): void => {
    this.open();
    this.endsAt = 0;
  };

  /** Null if it may begin at once. */
  wait(urgency: Urgency): Promise<void> | null {
    if (urgency === 'first') return null;
    this.open();
    const queue = this.waiting[urgency];
    if (urgency === 'usual' && queue.length === 0 && this.hasTime()) return null;
    if (queue.length >= MOST_WAITING) throw busy();
    return new Promise((begin, refuse) => queue.push({ since: performance.now(), begin, refuse }));
  }

  private hasTime(): boolean {
    return performance.now() < (this.endsAt ?? Number.POSITIVE_INFINITY);
  }

  private open(): void {
    if (this.endsAt !== null) return;
    this.endsAt = performance.now() + TURN_MS;
    setImmediate(() => this.close());
  }

  private async close(): Promise<void> {
    const isAccepting = this.endsAt === 0;
    this.endsAt = performance.now() + (isAccepting ? 0 : TURN_MS);
    for (const urgency of ['usual', 'last'] as const) {
      const queue = this.waiting[urgency];
      const most = urgency === 'last' && isAccepting ? 0 : MOST_BEGUN_IN_A_TURN[urgency];
      for (let begun = 0; begun < most && queue.length > 0 && (begun === 0 || this.hasTime()); begun++) {
        const { since, begin, refuse } = queue.shift() as Waiting;
        if (performance.now() - since > LONGEST_WAIT_MS[urgency]) refuse(busy());
        else begin();
        // This comes after the promises that it has set going, so that their time counts.
        await new Promise(process.nextTick);
      }
    }
    this.endsAt = null;
    if (this.waiting.usual.length + this.waiting.last.length > 0) this.open();
  }
}

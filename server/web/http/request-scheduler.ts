import { shortenSlices } from '../../base/in-slices.ts';

/** Under overload, what comes `first` never waits, and what comes `last` waits for all else. */
export type Priority = 'first' | 'usual' | 'last';

/** How long one turn of the event loop goes on beginning requests that could wait. An upload takes several turns. */
const TURN_MS = 4;
/** Where other work makes turns long anyway, waiting requests get as much time again, up to this limit. */
const MAX_TURN_MS = 30;
const MAX_WAITING = 20_000;
/** Past this wait, the newest request goes next. In order of arrival, all would soon have waited too long. */
const OVERLOADED_AFTER_MS = 1000;
const MAX_WAIT_MS = 5000;
const MAX_SHED_IN_A_TURN = 20;

interface Waiting {
  since: number;
  /** Called with false if the request is dropped. */
  settle(isServed: boolean): void;
}

/** Keeps the event loop's turns short when more is asked than can be served, so that uploads and new connections get in. */
export class RequestScheduler {
  private readonly waiting = { usual: [] as Waiting[], last: [] as Waiting[] };
  /** When the current turn ends. Null between turns. */
  private endsAt: number | null = null;
  private openedAt = 0;

  /** Node accepts one connection in a turn, so while they are arriving a turn does as little as it can. */
  readonly onConnection = (): void => {
    this.open();
    this.endsAt = 0;
    shortenSlices();
  };

  /** Resolves, in the request's turn, to whether it is to be served. */
  wait(priority: Priority): Promise<boolean> | boolean {
    if (priority === 'first') return true;
    this.open();
    const queue = this.waiting[priority];
    if (priority === 'usual' && queue.length === 0 && this.hasTime()) return true;
    return queue.length < MAX_WAITING && new Promise((settle) => queue.push({ since: performance.now(), settle }));
  }

  private hasTime(): boolean {
    return performance.now() < (this.endsAt ?? 0);
  }

  private open(): void {
    if (this.endsAt !== null) return;
    this.openedAt = performance.now();
    this.endsAt = this.openedAt + TURN_MS;
    setImmediate(() => this.close());
  }

  private async close(): Promise<void> {
    const { usual, last } = this.waiting;
    const isAccepting = this.endsAt === 0;
    const longestWait = (): number => performance.now() - (usual[0]?.since ?? Number.POSITIVE_INFINITY);
    const others = Math.min(MAX_TURN_MS, performance.now() - this.openedAt);
    this.endsAt = performance.now() + (others > TURN_MS ? others : isAccepting ? 0 : TURN_MS);
    for (let shed = 0; shed < (isAccepting ? 1 : MAX_SHED_IN_A_TURN) && longestWait() > MAX_WAIT_MS; shed++)
      usual.shift()?.settle(false);
    if (!isAccepting || performance.now() - (last[0]?.since ?? 0) > MAX_WAIT_MS) last.shift()?.settle(true);
    do {
      (longestWait() > OVERLOADED_AFTER_MS ? usual.pop() : usual.shift())?.settle(true);
      // The next tick comes after the promises that the request has started, so that their time counts.
      await new Promise(process.nextTick);
    } while (usual.length > 0 && this.hasTime());
    this.endsAt = null;
    if (usual.length + last.length > 0) this.open();
  }
}

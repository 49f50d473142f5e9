import { LRUCache } from 'lru-cache';
import { type JobSource, SLOW_JOB_MS } from '../common/jobs.ts';

/** A job keeps its slot this long, and then offers it to others before each further program. */
const TURN_MS = 2000;
/** Slots beyond a lane's own, for quick work that would otherwise wait for somebody else's slow program to end. */
const SPARE_SLOTS = 2;
const MAX_REMEMBERED = 1000;

interface Claim extends JobSource {
  /** When the claim's wait began or, once it is granted, its turn. */
  since: number;
  isSpare: boolean;
  grant(): void;
}

/** A lane's slots on one worker. Parties take turns at them, and so do each party's workloads. */
export class Slots {
  private readonly holders = new Set<Claim>();
  private readonly waiting = new Set<Claim>();
  private readonly lastTurnMs = new LRUCache<string, number>({ max: MAX_REMEMBERED });

  constructor(private readonly size: number) {}

  /** Waits for a slot, and gives up the one that is `held` meanwhile. Rejects if the job is cancelled first. */
  claim(source: JobSource, cancelled: AbortSignal, held: Claim | null): Promise<Claim> {
    return new Promise((resolve, reject) => {
      const withdraw = (): void => {
        this.waiting.delete(claim);
        reject(cancelled.reason);
      };
      const grant = (): void => {
        cancelled.removeEventListener('abort', withdraw);
        resolve(claim);
      };
      const claim = { ...source, since: performance.now(), isSpare: false, grant };
      cancelled.addEventListener('abort', withdraw);
      this.waiting.add(claim);
      if (held) this.release(held);
      else this.grantAll();
    });
  }

  release(claim: Claim): void {
    this.holders.delete(claim);
    this.lastTurnMs.set(claim.workload, performance.now() - claim.since);
    this.grantAll();
  }

  private grantAll(): void {
    for (let next = this.next(); next; next = this.next()) {
      this.waiting.delete(next);
      next.isSpare = this.isFull();
      this.holders.add(next);
      next.since = performance.now();
      next.grant();
    }
  }

  /** Whoever holds the fewest slots is next. Among equals, a long turn counts as having joined the wait that much later. */
  private next(): Claim | undefined {
    const dueAt = (claim: Claim): number => claim.since + this.lastTurnOf(claim);
    const inOrder = (a: Claim, b: Claim): number =>
      this.heldBy(a, 'party') - this.heldBy(b, 'party') ||
      this.heldBy(a, 'workload') - this.heldBy(b, 'workload') ||
      dueAt(a) - dueAt(b);
    return [...this.waiting].filter((claim) => !this.isFull() || this.mayUseSpare(claim)).sort(inOrder)[0];
  }

  private isFull(): boolean {
    return [...this.holders].filter(({ isSpare }) => !isSpare).length >= this.size;
  }

  /** A party gets at most one spare slot, so it can never fill them all. A workload that has proved slow gets none. */
  private mayUseSpare(claim: Claim): boolean {
    const spare = [...this.holders].filter(({ isSpare }) => isSpare);
    return (
      spare.length < SPARE_SLOTS &&
      spare.every(({ party }) => party !== claim.party) &&
      this.heldBy(claim, 'workload') === 0 &&
      this.lastTurnOf(claim) < SLOW_JOB_MS
    );
  }

  private heldBy(claim: Claim, level: keyof JobSource): number {
    return [...this.holders].filter((holder) => holder[level] === claim[level]).length;
  }

  private lastTurnOf({ workload }: Claim): number {
    return this.lastTurnMs.get(workload) ?? 0;
  }
}

/** A job's turns at a lane's slots. */
export class Turns {
  private held: Claim | null = null;
  private claiming: Promise<void> | null = null;
  private earlierMs = 0;

  constructor(
    private readonly slots: Slots,
    private readonly source: JobSource,
    private readonly cancelled: AbortSignal,
  ) {}

  /** How long the job has had a slot, in all its turns. */
  get heldMs(): number {
    return this.earlierMs + (this.held ? performance.now() - this.held.since : 0);
  }

  /** Resolves when the job may go on: at once during its turn, and else at its next. */
  async take(): Promise<void> {
    this.cancelled.throwIfAborted();
    if (this.held && performance.now() - this.held.since < TURN_MS) return;
    // A job that works on several cores still has one slot.
    this.claiming ??= this.claimNext().finally(() => {
      this.claiming = null;
    });
    await this.claiming;
  }

  private async claimNext(): Promise<void> {
    const { held } = this;
    this.earlierMs = this.heldMs;
    this.held = null;
    this.held = await this.slots.claim(this.source, this.cancelled, held);
  }

  end(): void {
    if (this.held) this.slots.release(this.held);
    this.held = null;
  }
}

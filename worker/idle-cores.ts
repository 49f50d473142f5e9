import type { Capacity } from './capacity.ts';

/** Does one item. It is `starved` if it ran out of time or memory, which the work on other cores may have caused. */
type Work = (index: number) => Promise<'done' | 'starved'>;

/** Lets a job with many outputs use the cores that no other job wants just now. */
export class IdleCores {
  private borrowed = 0;
  private loansSoFar = 0;
  /** While any item has its second try, no core is lent. */
  private retrying = 0;

  /** `busy` counts the jobs that have a slot, or wait for one. */
  constructor(
    private readonly busy: () => number,
    private readonly capacity: Capacity,
  ) {}

  /**
   * Does `work` for `count` items: on the job's own core, and on any that are idle, as long as each can have `memoryBytes`.
   * A borrowed core is given back after each item, so another job waits for none. If an item starves while cores are
   * borrowed, the job borrows no more, and does that item again at its end. The first failure is thrown once the work in
   * hand has ended.
   */
  async share(count: number, memoryBytes: number, work: Work): Promise<void> {
    const failures: unknown[] = [];
    const starved: number[] = [];
    const helpers: Promise<void>[] = [];
    let next = 0;
    const hasMore = (): boolean => next < count && failures.length === 0;
    const mayBorrow = (): boolean => hasMore() && starved.length === 0 && this.hasIdleCore(memoryBytes);
    const doNext = async (): Promise<void> => {
      const index = next++;
      const loansEnded = this.loansSoFar - this.borrowed;
      const outcome = await work(index).catch((error: unknown) => failures.push(error));
      if (outcome === 'starved' && this.loansSoFar > loansEnded) starved.push(index);
    };
    const help = async (): Promise<void> => {
      while (mayBorrow()) {
        this.borrowed++;
        this.loansSoFar++;
        await doNext();
        this.borrowed--;
      }
    };
    while (hasMore()) {
      const own = doNext();
      while (mayBorrow()) helpers.push(help());
      await own;
    }
    await Promise.all(helpers);
    if (failures.length > 0) throw failures[0];
    for (const index of starved) {
      this.retrying++;
      await work(index).finally(() => this.retrying--);
    }
  }

  private hasIdleCore(memoryBytes: number): boolean {
    const maxRuns = Math.min(this.capacity.cores, Math.floor(this.capacity.memoryBytes / memoryBytes));
    return this.retrying === 0 && this.busy() + this.borrowed < maxRuns;
  }
}

import { availableParallelism } from 'node:os';

/** Lets a job with many outputs use the cores that no other job wants just now. */
export class IdleCores {
  private borrowed = 0;

  /** `busy` counts the jobs that have a slot, or wait for one. */
  constructor(private readonly busy: () => number) {}

  /**
   * Does `work` for `count` items: on the job's own core, and on any that are idle. A borrowed core is given back after each
   * item, so another job waits for none. The first failure is thrown once the work in hand has ended.
   */
  async share(count: number, work: (index: number) => Promise<void>): Promise<void> {
    const failures: unknown[] = [];
    const helpers: Promise<void>[] = [];
    let next = 0;
    const hasMore = (): boolean => next < count && failures.length === 0;
    const doNext = (): Promise<unknown> => work(next++).catch((error: unknown) => failures.push(error));
    const help = async (): Promise<void> => {
      while (hasMore() && this.hasIdleCore()) {
        this.borrowed++;
        await doNext();
        this.borrowed--;
      }
    };
    while (hasMore()) {
      const own = doNext();
      while (hasMore() && this.hasIdleCore()) helpers.push(help());
      await own;
    }
    await Promise.all(helpers);
    if (failures.length > 0) throw failures[0];
  }

  private hasIdleCore(): boolean {
    return this.busy() + this.borrowed < availableParallelism();
  }
}

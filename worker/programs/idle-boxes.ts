import { LRUCache } from 'lru-cache';
import { type Box, REUSE_MS } from './box.ts';

const MAX_WORKLOADS = 100;

/**
 * Boxes that wait for another run. One set serves a single upload, or else the making of one problem's inputs,
 * which touches nothing that a contestant has sent.
 */
export class IdleBoxes {
  private readonly idle = new Map<Box, { plan: string; expiry: NodeJS.Timeout }>();

  /** Lends `use` a place for its boxes, and closes them afterwards. */
  static async during<Result>(use: (boxes: IdleBoxes) => Promise<Result>): Promise<Result> {
    const boxes = new IdleBoxes();
    try {
      return await use(boxes);
    } finally {
      await Promise.all([...boxes.idle.keys()].map((box) => boxes.remove(box).close()));
    }
  }

  /** Gives each workload a set of its own. Only the latest are remembered, and the boxes of the others close by themselves. */
  static byWorkload(): (workload: string) => IdleBoxes {
    const sets = new LRUCache<string, IdleBoxes>({ max: MAX_WORKLOADS, memoMethod: () => new IdleBoxes() });
    return (workload) => sets.memo(workload);
  }

  /** `plan` is equal for boxes that were set up alike. */
  take(plan: string): Box | null {
    for (const [box, waiting] of this.idle) if (waiting.plan === plan && box.isFresh) return this.remove(box);
    return null;
  }

  keep(box: Box, plan: string): void {
    // A folder that cannot be removed now goes with the other temporary files, at the next start.
    const close = (): unknown =>
      this.remove(box)
        .close()
        .catch(() => {});
    this.idle.set(box, { plan, expiry: setTimeout(close, REUSE_MS) });
  }

  private remove(box: Box): Box {
    clearTimeout(this.idle.get(box)?.expiry);
    this.idle.delete(box);
    return box;
  }
}

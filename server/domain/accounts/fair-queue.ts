import { getOrInsert } from '../../../common/maps.ts';

/**
 * A queue whose lanes take turns, as do the lanes within each, so that a flood in one holds up only itself.
 * An item's path names its lane at each level.
 */
export class FairQueue<Item> {
  size = 0;
  private readonly items: Item[] = [];
  /** The lanes, in the order of their next turns. None is empty. */
  private readonly lanes = new Map<string, FairQueue<Item>>();

  add([name, ...below]: string[], item: Item): void {
    this.size += 1;
    if (name === undefined) {
      this.items.push(item);
      return;
    }
    const lane = getOrInsert(this.lanes, name, () => new FairQueue<Item>());
    lane.add(below, item);
  }

  takeNext(): Item | undefined {
    if (this.size === 0) return undefined;
    this.size -= 1;
    const [first] = this.lanes;
    if (!first) return this.items.shift();
    const [name, lane] = first;
    const item = lane.takeNext();
    this.lanes.delete(name);
    if (lane.size > 0) this.lanes.set(name, lane);
    return item;
  }

  /** Removes the last item of the longest lane, to make room. */
  takeLastOfLongest(): Item | undefined {
    if (this.size === 0) return undefined;
    this.size -= 1;
    if (this.lanes.size === 0) return this.items.pop();
    const [name, lane] = [...this.lanes].reduce((longest, other) =>
      other[1].size < longest[1].size ? longest : other,
    );
    if (lane.size === 1) this.lanes.delete(name);
    return lane.takeLastOfLongest();
  }
}

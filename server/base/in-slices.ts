import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 8;

/** Does long synchronous work a few milliseconds at a time, so that other requests are served meanwhile. */
export async function inSlices<Item>(items: Iterable<Item>, work: (item: Item) => void): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    work(item);
    if (performance.now() < sliceEnd) continue;
    await nextTurn();
    sliceEnd = performance.now() + SLICE_MS;
  }
}

export function* inBatches<Item>(items: Item[], size: number): Iterable<Item[]> {
  for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size);
}

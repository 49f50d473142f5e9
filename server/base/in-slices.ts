import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 8;
const SHORT_SLICE_MS = 1;
const SHORT_FOR_MS = 50;

let shortUntil = 0;

/** Makes slices shorter for a while, for when other work needs many turns of the event loop. */
export function shortenSlices(): void {
  shortUntil = performance.now() + SHORT_FOR_MS;
}

function endOfSlice(): number {
  const now = performance.now();
  return now + (now < shortUntil ? SHORT_SLICE_MS : SLICE_MS);
}

/**
 * Does long synchronous work a few milliseconds at a time, so that other requests are served meanwhile.
 * An aborted `signal` ends the work with its reason.
 */
export async function inSlices<Item>(
  items: Iterable<Item>,
  work: (item: Item) => void,
  signal?: AbortSignal,
): Promise<void> {
  let sliceEnd = endOfSlice();
  for (const item of items) {
    work(item);
    if (performance.now() < sliceEnd) continue;
    await nextTurn();
    signal?.throwIfAborted();
    sliceEnd = endOfSlice();
  }
}

/**
 * Await this between two long pieces of work that cannot be sliced. It takes two turns, since the first may come before
 * the event loop has looked for new requests.
 */
export async function letOthersIn(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

/** Takes items off the end of `queue` for as long as one slice of time lasts. */
export function* oneSliceOf<Item>(queue: Item[]): Iterable<Item> {
  const sliceEnd = endOfSlice();
  while (queue.length > 0) {
    yield queue.pop() as Item;
    if (performance.now() >= sliceEnd) return;
  }
}

export function* inBatches<Item>(items: Item[], size: number): Iterable<Item[]> {
  for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size);
}

import { expect, test } from 'vitest';
import { FairQueue } from '../../server/domain/accounts/fair-queue.ts';

/** An item's first two letters are its lanes. */
function queueOf(items) {
  const queue = new FairQueue();
  for (const item of items.split(' ')) queue.add([item[0], item[1]], item);
  return queue;
}

const drained = (queue) => Array.from({ length: queue.size }, () => queue.takeNext()).join(' ');

test('lanes take turns at every level', () => {
  expect(drained(queueOf('ax1 ax2 ax3 ay1 bx1 bx2'))).toBe('ax1 bx1 ay1 bx2 ax2 ax3');
});

test('room is made in the longest lane, whoever came last', () => {
  const queue = queueOf('ax1 ax2 ay1 bx1');
  expect([queue.takeLastOfLongest(), queue.takeLastOfLongest()]).toEqual(['ax2', 'ay1']);
  expect(drained(queue)).toBe('ax1 bx1');
});

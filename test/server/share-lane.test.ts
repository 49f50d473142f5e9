import { expect, test } from 'vitest';
import { nextInTurn } from '../../server/base/queue/share-lane.ts';

/** Hands over endless jobs of these workloads, each named by its party and a letter, until there is no room. */
function handOver(workers, names, handed = []) {
  const waiting = names.split(' ').map((name, oldestId) => ({ party: name[0], workload: name, oldestId }));
  for (;;) {
    const next = nextInTurn('checked', workers, waiting, handed);
    if (!next) return handed;
    handed.push({ source: next.workload, queue: next.queue });
  }
}

const queuesOf = (handed, party) => handed.flatMap(({ source, queue }) => (source.party === party ? queue : []));

test("a lone contest fills every worker's slots, with one job more at hand", () => {
  expect(queuesOf(handOver(3, 'ax'), 'a')).toEqual(['spare', ...Array(6).fill('checked')]);
});

test('a contest that comes later gets its even share, and is never queued behind the first', () => {
  expect(queuesOf(handOver(3, 'ax bx', handOver(3, 'ax')), 'b')).toEqual(['spare', 'spare', 'spare']);
});

test("a setter's many problems leave room for others", () => {
  const many = [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => `a${letter}`).join(' ');
  const handed = handOver(1, `${many} bx`, handOver(1, many));
  expect([queuesOf(handed, 'a').length, queuesOf(handed, 'b')]).toEqual([6, ['spare']]);
});

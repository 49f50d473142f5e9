import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  const [villages, paths] = input.integers(['n', 2, 2000], ['m', 1, 10_000]);
  const neighbours = times(villages + 1, () => new Set<number>());
  for (let path = 0; path < paths; path++) {
    const [a, b] = input.integers(['a village', 1, villages], ['a village', 1, villages], ['the time', 1, 99]);
    input.require(a !== b, 'a path must join two different villages');
    input.require(!neighbours[a]?.has(b), `another path already joins ${a} and ${b}`);
    neighbours[a]?.add(b);
    neighbours[b]?.add(a);
  }
  const reached = new Set([1]);
  for (const village of reached) for (const next of neighbours[village] ?? []) reached.add(next);
  input.require(reached.size === villages, 'every village must be reachable from village 1');
});

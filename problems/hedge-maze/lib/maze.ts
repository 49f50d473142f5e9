import { readInput } from '#lib/input.ts';

export async function readMaze(): Promise<string[]> {
  const input = await readInput();
  const [rows = 0] = input.numbers(2);
  return input.words(rows);
}

/** Searches from the start. Only going on from the oldest waiting square gives the shortest ways. */
export function stepsToStrawberries(maze: readonly string[], goOnFrom: 'oldest' | 'newest'): number[] {
  const squares = [...maze.join('')];
  const width = squares.length / maze.length;
  const waiting = [squares.indexOf('S')];
  const steps = new Map(waiting.map((start) => [start, 0]));
  const take = (): number | undefined => (goOnFrom === 'oldest' ? waiting.shift() : waiting.pop());
  for (let here = take(); here !== undefined; here = take()) {
    for (const next of [here - width, here + width, here - 1, here + 1]) {
      if (squares[next] === '#' || steps.has(next)) continue;
      steps.set(next, (steps.get(here) ?? 0) + 1);
      waiting.push(next);
    }
  }
  return squares.flatMap((square, place) => (square === '*' ? (steps.get(place) ?? -1) : []));
}

import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

interface Path {
  to: number;
  minutes: number;
}

/** Reads the input, and prints the times that `findTimes` gives for the villages from 2 on. */
export async function answerPaths(
  findTimes: (pathsFrom: (village: number) => Path[]) => Map<number, number>,
): Promise<void> {
  const input = await readInput();
  const villages = input.number();
  const paths = times(villages + 1, (): Path[] => []);
  for (let left = input.number(); left > 0; left--) {
    const [a, b, minutes] = [input.number(), input.number(), input.number()];
    paths[a]?.push({ to: b, minutes });
    paths[b]?.push({ to: a, minutes });
  }
  const found = findTimes((village) => paths[village] ?? []);
  printLines(times(villages - 1, (index) => found.get(index + 2) ?? -1));
}

import { type Line, printLines } from './output.ts';
import { Random } from './random.ts';

/** Runs a generator as `generate SEED SIZE...`, with a positive whole number for each of `names`, and prints its lines. */
export function generate<Name extends string>(
  names: readonly Name[],
  makeLines: (random: Random, sizes: Record<Name, number>) => readonly Line[],
): void {
  const [seed = '', ...given] = process.argv.slice(2);
  if (given.length === names.length && given.every((size) => /^[1-9]\d*$/.test(size))) {
    const sizes = Object.fromEntries(names.map((name, index) => [name, Number(given[index])]));
    printLines(makeLines(new Random(seed), sizes as Record<Name, number>));
  } else {
    process.stderr.write(`Usage: generate SEED ${names.join(' ')}, with a positive whole number for each size\n`);
    process.exitCode = 2;
  }
}

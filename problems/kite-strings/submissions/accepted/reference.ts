import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const [count, plans] = [input.number(), input.number()];
const reels = input.numbers(count);

/** Builds the length from its highest binary digit down, keeping each digit that leaves enough strings. */
function longestFor(children: number): number {
  let length = 0;
  for (let step = 2 ** 23; step >= 1; step /= 2) {
    const strings = reels.reduce((sum, reel) => sum + Math.floor(reel / (length + step)), 0);
    if (strings >= children) length += step;
  }
  return length;
}

printLines(input.numbers(plans).map(longestFor));

import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const [count, plans] = [input.number(), input.number()];
const reels = input.numbers(count);
const total = reels.reduce((sum, reel) => sum + reel, 0);
printLines(input.numbers(plans).map((children) => Math.floor(total / children)));

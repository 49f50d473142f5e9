import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const heights = input.numbers(input.number());
printLines([heights.filter((height, house) => height > (heights[house + 1] ?? 0))]);

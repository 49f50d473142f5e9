// Starts at height 0, and so counts a climb to the first house.
import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const heights = input.numbers(input.number());
const changes = heights.map((height, index) => height - (heights[index - 1] ?? 0));
printLines([changes.reduce((sum, change) => sum + Math.max(0, change), 0)]);

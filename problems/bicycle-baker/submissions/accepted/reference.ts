// Adds up the changes of height that go up.
import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const heights = input.numbers(input.number());
const changes = heights.slice(1).map((height, index) => height - (heights[index] ?? height));
printLines([changes.reduce((sum, change) => sum + Math.max(0, change), 0)]);

// Adds every change of height, so each way down cancels a climb.
import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const heights = input.numbers(input.number());
const changes = heights.slice(1).map((height, index) => height - (heights[index] ?? height));
printLines([changes.reduce((sum, change) => sum + change, 0)]);

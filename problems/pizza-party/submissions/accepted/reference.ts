// Counts all the slices, and takes away the eaten ones.
import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const pizzas = input.number();
const slices = input.number();
const eaten = input.number();
printLines([pizzas * slices - eaten]);

// Counts all the slices, as if nobody had eaten any.
import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const pizzas = input.number();
const slices = input.number();
printLines([pizzas * slices]);

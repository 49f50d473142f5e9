// Adds the pizzas to the slices in one pizza.
import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const pizzas = input.number();
const slices = input.number();
const eaten = input.number();
printLines([pizzas + slices - eaten]);

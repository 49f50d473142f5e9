// Divides with a remainder.
import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const eggs = input.number();
const size = input.number();
printLines([Math.floor(eggs / size), eggs % size]);

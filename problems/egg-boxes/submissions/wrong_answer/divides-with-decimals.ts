// Counts a part of a box, such as 4.5 boxes.
import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const eggs = input.number();
const size = input.number();
printLines([eggs / size, eggs % size]);

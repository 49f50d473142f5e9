import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const hives = input.numbers(input.number());
let [ifEmptied, ifLeft] = [0, 0];
for (const honey of hives) [ifEmptied, ifLeft] = [ifLeft + honey, Math.max(ifEmptied, ifLeft)];
printLines([Math.max(ifEmptied, ifLeft)]);

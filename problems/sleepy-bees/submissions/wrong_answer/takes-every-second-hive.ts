import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const hives = input.numbers(input.number());
const from = (first: number): number => hives.reduce((sum, honey, hive) => (hive % 2 === first ? sum + honey : sum), 0);
printLines([Math.max(from(0), from(1))]);

import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const queue = input.numbers(input.number()).sort((a, b) => a - b);
printLines([queue.reduce((total, seconds, place) => total + seconds * (queue.length - place), 0)]);

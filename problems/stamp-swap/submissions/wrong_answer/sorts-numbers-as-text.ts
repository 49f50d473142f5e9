import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const yours = new Set(input.numbers(input.number()));
const offered = new Set(input.numbers(input.number()));
printLines([[...offered].filter((stamp) => !yours.has(stamp)).sort()]);

import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
printLines([...new Map(times(input.number(), () => [input.word(), input.number()] as const))]);

import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const snails = times(input.number(), () => ({ name: input.word(), distance: input.number() }));
snails.sort((a, b) => b.distance - a.distance || (a.name < b.name ? 1 : -1));
printLines(snails.map(({ name }) => name));

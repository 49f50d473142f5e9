import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const totals = new Map<string, number>();
for (let notes = input.number(); notes > 0; notes--) {
  const name = input.word();
  totals.set(name, (totals.get(name) ?? 0) + input.number());
}
printLines([...totals]);

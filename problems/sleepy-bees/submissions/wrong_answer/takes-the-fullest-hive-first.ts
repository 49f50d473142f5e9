import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';

const input = await readInput();
const hives = input.numbers(input.number());
const emptied = new Set<number>();
let total = 0;
for (const [hive, honey] of [...hives.entries()].sort(([, a], [, b]) => b - a)) {
  if (emptied.has(hive - 1) || emptied.has(hive + 1)) continue;
  emptied.add(hive);
  total += honey;
}
printLines([total]);

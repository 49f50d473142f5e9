import { text } from 'node:stream/consumers';
import { SIDE } from '../lib/deliveries.ts';

type Bounds = [lowest: number, highest: number];

const lines = (await text(process.stdin)).trimEnd().split('\n');
const rows = lines.map((line) => line.split(/[ \t]+/).filter(Boolean));
const [customers = 0, capacity = 0] = (rows[0] ?? []).map(Number);
const coordinate: Bounds = [0, SIDE];

function boundsOf(row: number): Bounds[] {
  const size: Bounds[] = [
    [1, 5000],
    [1, 10_000],
  ];
  return [size, [coordinate, coordinate]][row] ?? [coordinate, coordinate, [1, capacity]];
}

function findFault(): string | undefined {
  for (const [row, words] of rows.entries()) {
    const bounds = boundsOf(row);
    const fits = ([lowest, highest]: Bounds, column: number): boolean =>
      /^\d+$/.test(words[column] ?? '') && Number(words[column]) >= lowest && Number(words[column]) <= highest;
    if (words.length !== bounds.length || !bounds.every(fits))
      return `Line ${row + 1}: write ${bounds.length} whole numbers: ${bounds.map((one) => one.join(' to ')).join(', ')}.`;
  }
  return rows.length === customers + 2
    ? undefined
    : `Line 1 asks for ${customers + 2} lines, and there are ${rows.length}.`;
}

const fault = findFault();
if (fault) process.stderr.write(`${fault}\n`);
process.exitCode = fault ? 43 : 42;

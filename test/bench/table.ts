import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CLI, peakMemory, quote, time } from './comparison.ts';

const ROWS = 1_000_000;
/** It shares no factor with the number of rows, so its multiples put them in another order. */
const STRIDE = 7919;
const IDS = {
  numbers: (row: number) => `${row + 1}`,
  text: (row: number) => `row-${row.toString(16).padStart(28, '0')}`,
};

/** Times `linejudge check` on a shuffled table of predictions: whole processes, keeping the best run. */
export function benchmarkTable({ runs }: { runs: number }) {
  console.log(`Tables: ${ROWS.toLocaleString('en')} rows, best of ${runs}`);
  const folder = mkdtempSync(join(tmpdir(), 'linejudge-bench-'));
  const write = (name: string, lineOf: (row: number) => string) => {
    writeFileSync(
      join(folder, name),
      `id,target\n${Array.from({ length: ROWS }, (_, row) => lineOf(row)).join('\n')}\n`,
    );
    return quote(join(folder, name));
  };
  try {
    for (const [kind, idOf] of Object.entries(IDS)) {
      const answer = write('answer.csv', (row) => `${idOf(row)},${row % 2}`);
      const output = write('output.csv', (row) => `${idOf((row * STRIDE) % ROWS)},${Math.abs(Math.sin(row))}`);
      for (const measure of ['rmse', 'auc']) {
        const command = `${quote(process.execPath)} ${quote(CLI)} check ${answer} ${output} --measure ${measure}`;
        const results = Array.from({ length: runs }, () => time(command));
        if (results[0].status !== 0) throw new Error(results[0].stdout + results[0].stderr);
        const seconds = Math.min(...results.map((result) => result.seconds));
        console.log(
          `  ${`${measure}, ${kind} as ids`.padEnd(24)}${seconds.toFixed(1)} s  ${peakMemory(command, folder)}`,
        );
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

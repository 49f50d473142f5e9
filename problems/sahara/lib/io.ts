import { readFileSync } from 'node:fs';
import { type Solver, toPosition } from './rules.ts';

/** Reads a valid input from stdin and prints the solver's answer to each position. */
export function answerEachPosition(solver: Solver): void {
  const linesBeforeTheZero = readFileSync(0, 'utf8').trim().split('\n').slice(0, -1);
  const answers = linesBeforeTheZero.map((line, index) => {
    const position = toPosition(line.trim().split(/ +/).map(Number));
    return `${index + 1}. ${solver(position) ? 'TRAPPED' : 'FREE'}\n`;
  });
  process.stdout.write(answers.join(''));
}

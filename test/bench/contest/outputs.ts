import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../common/package-root.ts';

export const TEST = 'main';
/** As many as make an answer of 1 KB. */
const POSITIONS = 100;

const linesOf = (name: string) =>
  readFileSync(join(packageRoot, 'problems/sahara/data/secret', name), 'utf8').split('\n');

export const INPUT = `${[...linesOf('tricky.in').slice(0, POSITIONS), 0].join('\n')}\n`;
const answerLines = linesOf('tricky.ans').slice(0, POSITIONS);
export const ANSWER = `${answerLines.join('\n')}\n`;

/** An output that earns this verdict. Each `serial` gives another file, by which of its lines end in a space. */
export function outputFor(verdict: string, serial = 0): string {
  const lines = answerLines.map((line, index) => (index < 31 && (serial >> index) & 1 ? `${line} ` : line));
  const slip = serial % POSITIONS;
  if (verdict === 'presentation-error') lines[slip] = lines[slip].toLowerCase();
  if (verdict === 'wrong-answer')
    lines[slip] = lines[slip].replace(/[A-Z]+/, (word) => (word === 'FREE' ? 'TRAPPED' : 'FREE'));
  return `${lines.join('\n')}\n`;
}

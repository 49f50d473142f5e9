import { readFileSync } from 'node:fs';

const EXIT_VALID = 42;
const EXIT_INVALID = 43;
const LONGEST_QUOTE = 20;

export interface Fault {
  lineNumber: number;
  reason: string;
}

/** Shows a bounded piece of the input, with escapes for characters that might be invisible or look like others. */
export function quote(written: string): string {
  const shown = written
    .slice(0, LONGEST_QUOTE)
    .replace(/[^ -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `"${shown}${written.length > LONGEST_QUOTE ? '...' : ''}"`;
}

/** Not `trim()`, which also drops characters that a contestant's program would trip on, such as a no-break space. */
function withoutOuterBlanks(line: string): string {
  return /[^ \t](?:.*[^ \t])?/s.exec(line)?.[0] ?? '';
}

/** Validates stdin. Inputs are pasted by hand, so `findFault` sees no blanks around a line nor blank lines at the end. */
export function validateInput(findFault: (lines: readonly string[]) => Fault | undefined): void {
  const lines = readFileSync(0, 'utf8').split('\n').map(withoutOuterBlanks);
  while (lines.at(-1) === '') lines.pop();
  const fault = findFault(lines);
  if (fault) process.stderr.write(`Line ${fault.lineNumber}: ${fault.reason}.\n`);
  process.exitCode = fault ? EXIT_INVALID : EXIT_VALID;
}

import { createInterface } from 'node:readline/promises';

/** Asks a question on the terminal. Where there is none, the answer is no. */
export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return /^y/i.test(await terminal.question(`${question} [y/N] `).finally(() => terminal.close()));
}

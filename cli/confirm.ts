import { createInterface } from 'node:readline';

/** Asks a question on the terminal. Where there is none, or on Ctrl-C or Ctrl-D, the answer is no. */
export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string | null>((resolve) => {
    for (const event of ['SIGINT', 'close']) terminal.once(event, () => resolve(null));
    terminal.question(`${question} [y/N] `, resolve);
  });
  terminal.close();
  if (answer === null) process.stderr.write('\n');
  return /^y/i.test(answer ?? '');
}

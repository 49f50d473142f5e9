import type { Parser } from '../../base/parsing/parser.ts';

export interface Code {
  text: string;
  /** A language's name, or a file's extension. */
  language: string;
}

export const codeParser: Parser<Code, string | null> = {
  name: 'code',
  activity: 'highlighting a program',
  seconds: 5,
  memoryMib: 256,
  pastLimit: (limit) => `Highlighting the program passes the limit of ${limit}.`,
  run: async ({ text, language }) => (await import('./highlight.ts')).highlight(text, language),
};

// The code that a problem's editor holds at first.

import { z } from 'zod';
import { type EditorLanguage, MAX_CODE_BYTES } from '../../../common/editor.ts';
import { formatBytes } from '../../../common/format-bytes.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { explanationsOf } from './explanations.ts';
import { type Problem, statementOf, storeStatement } from './problems.ts';

/** Wherever a starter has one of these, the reader gets it in their own language. */
const COMMENTS: Record<string, Text> = {
  'These are the lines of the input.': say('These are the lines of the input.'),
  'Work out the answer here, and print it.': say('Work out the answer here, and print it.'),
  'Replace each 0 with a calculation.': say('Replace each 0 with a calculation.'),
};

const GENERAL: Record<EditorLanguage, string> = {
  python: `import sys

# These are the lines of the input.
lines = sys.stdin.read().splitlines()

# Work out the answer here, and print it.
print(len(lines))
`,
  javascript: `// These are the lines of the input.
const lines = [];
for (let line = readline(); line !== null; line = readline()) lines.push(line);

// Work out the answer here, and print it.
console.log(lines.length);
`,
};

const A_COMMENT = new RegExp(`(?<=(?:#|//) )(${Object.keys(COMMENTS).join('|').replaceAll('.', '\\.')})$`, 'm');

const translatable = (starter: string): Text =>
  joined(
    starter.split(A_COMMENT).map((piece, index) => (index % 2 === 1 && COMMENTS[piece]) || piece),
    '',
  );

/** The problem's own starters, or else general ones. */
export function startersOf(app: App, problem: Problem): Record<EditorLanguage, Text> {
  const { python, javascript } = { ...GENERAL, ...explanationsOf(app, problem).starters };
  return { python: translatable(python), javascript: translatable(javascript) };
}

const starterField = z
  .string()
  .transform((text) => text.replaceAll('\r\n', '\n'))
  .refine((text) => Buffer.byteLength(text) <= MAX_CODE_BYTES, `Use at most ${formatBytes(MAX_CODE_BYTES)}.`);

export const starterFields = z.object({ python: starterField, javascript: starterField });

/** An empty text brings the general starter back. */
export function saveStarters(app: App, problem: Problem, typed: Record<EditorLanguage, string>): void {
  const starters = Object.fromEntries(Object.entries(typed).filter(([, text]) => text.trim()));
  storeStatement(app, problem, { ...statementOf(app, problem), starters });
}

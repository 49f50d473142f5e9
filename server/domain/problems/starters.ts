// The code that a problem's editor holds at first.

import { z } from 'zod';
import { type EditorLanguage, MAX_CODE_BYTES } from '../../../common/editor.ts';
import { formatBytes } from '../../../common/format-bytes.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { type Problem, statementOf } from './problems.ts';

const READS = say('These are the lines of the input.');
const PRINTS = say('Work out the answer here, and print it.');

const GENERAL: Record<EditorLanguage, Text> = {
  python: joined(
    ['import sys\n\n# ', READS, '\nlines = sys.stdin.read().splitlines()\n\n# ', PRINTS, '\nprint(len(lines))\n'],
    '',
  ),
  javascript: joined(
    [
      ...['// ', READS, '\nconst lines = [];\n'],
      'for (let line = readline(); line !== null; line = readline()) lines.push(line);\n\n// ',
      ...[PRINTS, '\nconsole.log(lines.length);\n'],
    ],
    '',
  ),
};

/** The problem's own starters, or else general ones, whose comments are in the reader's language. */
export const startersOf = (app: App, problem: Problem): Record<EditorLanguage, Text> => ({
  ...GENERAL,
  ...statementOf(app, problem).starters,
});

const starterField = z
  .string()
  .transform((text) => text.replaceAll('\r\n', '\n'))
  .refine((text) => Buffer.byteLength(text) <= MAX_CODE_BYTES, `Use at most ${formatBytes(MAX_CODE_BYTES)}.`);

export const starterFields = z.object({ python: starterField, javascript: starterField });

/** An empty text brings the general starter back. */
export function saveStarters(app: App, problem: Problem, typed: Record<EditorLanguage, string>): void {
  const starters = Object.fromEntries(Object.entries(typed).filter(([, text]) => text.trim()));
  const sql = 'UPDATE problems SET statement = ?, statement_version = statement_version + 1 WHERE id = ?';
  app.db.run(sql, JSON.stringify({ ...statementOf(app, problem), starters }), problem.id);
}

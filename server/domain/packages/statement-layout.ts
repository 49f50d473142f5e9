import { posix } from 'node:path';
import type { Statement } from '../problems/model.ts';

/** The statement's formats, in order of preference. */
export const STATEMENT_EXTENSIONS: Record<Statement['format'], string> = {
  markdown: '.md',
  latex: '.tex',
  html: '.html',
  pdf: '.pdf',
};

export const STATEMENT_NAME = /^problem(?:\.([a-z]{2,3}(?:[-_]\w+)?))?\.(?:md|tex|html|pdf)$/;

/**
 * Whether a file beside the statement is one of its figures.
 * Contestants can fetch those, and the same folder often holds the solution, so only what the text names counts.
 */
export function isFigureOf({ format, text }: Pick<Statement, 'format' | 'text'>, name: string): boolean {
  if (format === 'pdf') return name === text;
  if (STATEMENT_NAME.test(name)) return false;
  const spellings = [name, encodeURI(name.toWellFormed())];
  const stem = `${name.slice(0, -posix.extname(name).length)}}`;
  // A solution's PDF may have a section's name, so a PDF named without its extension counts only if it is drawn.
  const isDrawn = (): boolean =>
    text.split('\n').some((line) => /\\(includegraphics|illustration)/.test(line) && line.includes(stem));
  if (format === 'latex' && (/\.(png|jpe?g|svg|gif|webp)$/i.test(name) || (/\.pdf$/i.test(name) && isDrawn())))
    spellings.push(stem);
  return spellings.some((spelling) => ['(', '{', '<', '"', ' ', './'].some((lead) => text.includes(lead + spelling)));
}

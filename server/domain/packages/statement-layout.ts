import { posix } from 'node:path';
import type { Statement } from '../problems/model.ts';

/** In order of preference. */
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
  const isImage = /\.(png|jpe?g|svg|gif|webp|pdf)$/i.test(name);
  if (format === 'latex' && isImage) spellings.push(`${name.slice(0, -posix.extname(name).length)}}`);
  return spellings.some((spelling) => ['(', '{', '<', '"', ' ', './'].some((lead) => text.includes(lead + spelling)));
}

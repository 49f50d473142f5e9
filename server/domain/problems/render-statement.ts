import type { Parser } from '../../base/parsing/parser.ts';
import { type Direction, directionOf } from './direction.ts';
import { PastLimit, requireRoomFor, STATEMENT_LIMITS } from './statement-limits.ts';

export interface RenderTask {
  format: 'markdown' | 'latex' | 'html';
  text: string;
  /** The addresses of the statement's own files, by name. */
  addresses: Map<string, string>;
}

/** `html` is null for LaTeX that cannot be read, and where `fault` says which limit was passed. */
export interface Rendered {
  html: string | null;
  /** The writing direction of `html`. */
  direction?: Direction;
  fault: string | null;
  missingFigures: string[];
}

/** Renderers load on demand: each takes a while, and most judges need only one. */
const RENDERERS = {
  markdown: async () => (await import('./markdown.ts')).renderMarkdown,
  latex: async () => (await import('./latex/render-latex.ts')).renderLatex,
  html: async () => (await import('./html.ts')).renderHtml,
};

async function renderStatement({ format, text, addresses }: RenderTask): Promise<Rendered> {
  try {
    const missing = new Set<string>();
    const render = await RENDERERS[format]();
    const plain = render(text, (name) => addresses.get(name) ?? null, missing);
    requireRoomFor(plain?.length ?? 0);
    const hasCode = plain?.includes('<code class="language-');
    const html = plain && hasCode ? (await import('./highlight-blocks.ts')).withHighlighting(plain) : plain;
    return { html, direction: directionOf(html ?? ''), fault: null, missingFigures: html === null ? [] : [...missing] };
  } catch (error) {
    if (error instanceof PastLimit) return { html: null, fault: error.message, missingFigures: [] };
    throw error;
  }
}

export const statementParser: Parser<RenderTask, Rendered> = {
  name: 'statement',
  activity: 'making a page of a statement',
  seconds: STATEMENT_LIMITS.seconds,
  memoryMib: STATEMENT_LIMITS.memoryMib,
  pastLimit: (limit) =>
    `Making a page of the statement passes the limit of ${limit}. Simplify it, or give it as a PDF.`,
  run: renderStatement,
};

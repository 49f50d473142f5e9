// The entry point of the process that renders statements.
import { renderLatex } from './latex/render-latex.ts';
import { renderMarkdown } from './markdown.ts';
import { PastLimit, requireRoomFor } from './statement-limits.ts';

export interface RenderTask {
  format: 'markdown' | 'latex';
  text: string;
  /** Of the statement's own files, by name. */
  addresses: Map<string, string>;
}

/** `html` is null for LaTeX beyond our subset, and where `fault` says which limit was passed. */
export interface Rendered {
  html: string | null;
  fault: string | null;
  lacksFigure: boolean;
}

function renderStatement({ format, text, addresses }: RenderTask): Rendered | Error {
  try {
    const missing = new Set<string>();
    const render = format === 'latex' ? renderLatex : renderMarkdown;
    const html = render(text, (name) => addresses.get(name) ?? null, missing);
    requireRoomFor(html?.length ?? 0);
    return { html, fault: null, lacksFigure: html !== null && missing.size > 0 };
  } catch (error) {
    return error instanceof PastLimit ? { html: null, fault: error.message, lacksFigure: false } : (error as Error);
  }
}

process.on('message', (task: RenderTask) => process.send?.(renderStatement(task)));

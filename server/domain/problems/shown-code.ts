import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { App } from '../../base/app.ts';
import { type Asker, runParser } from '../../base/parsing/run-parser.ts';
import { Refusal } from '../../base/refusal.ts';
import { type Code, codeParser } from './code-parser.ts';

export interface ShownCode {
  text: string;
  /** Null where the language is unknown, or the text took too long to highlight. */
  html: string | null;
}

const highlighted = new LRUCache<string, ShownCode>({
  maxSize: 5_000_000,
  sizeCalculation: ({ text, html }) => 1 + text.length + (html?.length ?? 0),
});

/** Somebody's program, for a page. It is cached, as such pages refresh themselves. */
export async function shownCode(app: App, code: Code, asker: Asker): Promise<ShownCode> {
  const key = hash('sha256', JSON.stringify(code));
  const known = highlighted.get(key);
  if (known) return known;
  const html = await runParser(app, codeParser, code, { lane: 'code', asker }).catch((error: unknown) =>
    error instanceof Refusal && error.code === 'too-large' ? null : Promise.reject(error),
  );
  const shown = { text: code.text, html };
  highlighted.set(key, shown);
  return shown;
}

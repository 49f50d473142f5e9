import { createHash } from 'node:crypto';
import type { Statement } from '../problems/model.ts';

/** The format requires a UUID. A problem without one is exported with this, which an import knows and drops. */
export function fallbackUuid(title: string, { text }: Statement): string {
  const hex = createHash('sha256').update(`${title.trim()}\n${text}`).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

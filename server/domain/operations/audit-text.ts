// An audit entry is stored with markers in place of names and of what people wrote, and is put into words when it is read.

import type { App } from '../../base/app.ts';

/** What stands where erasing has taken text out. */
export const ERASED_MARK = '[erased]';

/** A quote is as long as the longest message at most. */
const MAX_QUOTE = 2000;
/** Unicode keeps these two for a program's own use. They are taken out of all other text, so nobody can type a marker. */
const OPEN = '\ufdd0';
const CLOSE = '\ufdd1';
const MARKER = /\ufdd0(username|name|quote) (\d+)\ufdd1/g;

/**
 * A quote goes when its owner is erased, who by default is the account that the entry is about. One that `isDetail` is the
 * owner's own name, address or the like, and is not searched for mentions of others.
 */
export type Part =
  | string
  | { accountId: number; shown: 'username' | 'name' }
  | { quote: string; ownerId?: number | undefined; isDetail?: boolean };

export type Line = Part[];

export interface EntryText {
  /** The request's method and path. */
  action: Line;
  /** The request's fields. */
  details: Line;
  /** What was done, and on further lines what changed. */
  words: Line;
  /** The account that the entry is about. */
  accountId: number | undefined;
}

export const joinLines = (lines: Line[], between: string): Line =>
  lines.flatMap((line, index) => (index > 0 ? [between, ...line] : line));

/** Replaces the text of an entry. Call it in a transaction. */
export function storeText({ db }: App, entryId: number, text: EntryText): void {
  const places = new Map<string, number>();
  db.run('DELETE FROM audit_quotes WHERE entry_id = ?', entryId);
  const stored = (part: Part): string => {
    if (typeof part === 'string') return part.replace(/[\ufdd0\ufdd1]/g, '');
    if ('accountId' in part) return `${OPEN}${part.shown} ${part.accountId}${CLOSE}`;
    const quote = part.quote.slice(0, MAX_QUOTE).toWellFormed();
    const ownerId = part.ownerId ?? text.accountId ?? null;
    const key = `${ownerId} ${quote}`;
    if (!places.has(key)) {
      const place = places.size;
      places.set(key, place);
      const sql = `INSERT INTO audit_quotes (entry_id, place, owner_id, text, is_detail)
        SELECT @entryId, @place, @ownerId, @quote, @isDetail
        WHERE NOT EXISTS (SELECT 1 FROM users WHERE id = @ownerId AND erased)`;
      db.run(sql, { entryId, place, ownerId, quote, isDetail: Number(ownerId !== null && part.isDetail === true) });
    }
    return `${OPEN}quote ${places.get(key)}${CLOSE}`;
  };
  const columns = [text.action, text.details, text.words].map((line) => line.map(stored).join(''));
  db.run('UPDATE audit_log SET action = ?, details = ?, words = ? WHERE id = ?', ...columns, entryId);
}

/** Stored text in words, with today's names. */
export function readText({ db }: App, entryId: number, stored: string): string {
  return stored.replace(MARKER, (_marker, kind: string, number: string) => {
    const [text = ERASED_MARK] =
      kind === 'quote'
        ? db.column<string>('SELECT text FROM audit_quotes WHERE entry_id = ? AND place = ?', entryId, Number(number))
        : db.column<string>(`SELECT ${kind} FROM users WHERE id = ?`, Number(number));
    return text.replace(/\s+/g, ' ');
  });
}

export const accountsNamedIn = (stored: string): number[] =>
  [...stored.matchAll(MARKER)].flatMap(([, kind, number]) => (kind === 'quote' ? [] : Number(number)));

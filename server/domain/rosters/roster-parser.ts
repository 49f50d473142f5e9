import { text as readText } from 'node:stream/consumers';
import { cleanText } from '../../../common/text/clean-text.ts';
import { inBatches } from '../../base/in-slices.ts';
import type { Parser } from '../../base/parsing/parser.ts';
import { invalid } from '../../base/refusal.ts';
import { type CodePage, decoded } from './code-pages.ts';
import type { Roster } from './parse-roster.ts';
import type { Reading } from './reading.ts';

const ROWS_IN_A_BATCH = 1000;

/** A roster as it was sent, with what has been said about how to read it. */
export interface SentRoster {
  bytes: Buffer;
  isUnicode: boolean;
  field: 'roster' | 'pasted';
  reading: Reading;
}

export const codePageOf = ({ isUnicode, reading }: SentRoster): CodePage | null =>
  isUnicode ? null : (reading.encoding ?? 'windows-1252');

/** The rows come as batches of JSON, so that the server's thread can take them in a few at a time. */
export type BatchedRoster = Omit<Roster, 'rows'> & { batches: string[] };

export const rosterParser: Parser<{ sent: SentRoster; formsTeams: boolean }, BatchedRoster> = {
  name: 'roster',
  activity: 'reading a roster',
  seconds: 60,
  memoryMib: 256,
  pastLimit: (limit) => `Reading the roster passes the limit of ${limit}. Remove unused columns, or split it.`,
  async run({ sent, formsTeams }) {
    const codePage = codePageOf(sent);
    const text = codePage ? decoded(sent.bytes, codePage) : await readText(cleanText(sent.bytes, new Set()));
    if (!text.trim()) throw invalid('The roster is empty. Choose a CSV file, or paste the cells.').at('roster');
    const { parseRoster } = await import('./parse-roster.ts');
    const { rows, ...described } = await parseRoster(text, sent.field, formsTeams, sent.reading);
    return { ...described, batches: [...inBatches(rows, ROWS_IN_A_BATCH)].map((batch) => JSON.stringify(batch)) };
  },
};

import { text as readText } from 'node:stream/consumers';
import { cleanText } from '../../../common/text/clean-text.ts';
import type { FileData } from '../../../common/text/file-data.ts';
import { inBatches } from '../../base/in-slices.ts';
import type { Parser } from '../../base/parsing/parser.ts';
import { invalid } from '../../base/refusal.ts';
import { type CodePage, decoded } from './code-pages.ts';
import type { Roster } from './parse-roster.ts';

const ROWS_IN_A_BATCH = 1000;

export type SentRoster = { pasted: string } | { unicode: FileData } | { bytes: Buffer; codePage: CodePage };

/** The rows come as batches of JSON, so that the server's thread can take them in a few at a time. */
type BatchedRoster = Omit<Roster, 'rows'> & { batches: string[] };

async function textOf(sent: SentRoster): Promise<string> {
  if ('pasted' in sent) return sent.pasted;
  return 'unicode' in sent ? readText(cleanText(sent.unicode, new Set())) : decoded(sent.bytes, sent.codePage);
}

export const rosterParser: Parser<{ sent: SentRoster; formsTeams: boolean }, BatchedRoster> = {
  name: 'roster',
  activity: 'reading a roster',
  seconds: 60,
  memoryMib: 256,
  pastLimit: (limit) => `Reading the roster passes the limit of ${limit}. Remove unused columns, or split it.`,
  async run({ sent, formsTeams }) {
    const [text, field] = [await textOf(sent), 'pasted' in sent ? 'pasted' : 'roster'];
    if (!text.trim()) throw invalid('The roster is empty. Choose a CSV file, or paste the cells.').at('roster');
    const { rows, ...leftOut } = await (await import('./parse-roster.ts')).parseRoster(text, field, formsTeams);
    if (rows.length === 0) throw invalid('The roster has headers but nobody below them.').at(field);
    return { ...leftOut, batches: [...inBatches(rows, ROWS_IN_A_BATCH)].map((batch) => JSON.stringify(batch)) };
  },
};

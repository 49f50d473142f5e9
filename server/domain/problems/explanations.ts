// A problem's hints, editorial and starters as they are stored. Who may read them is decided in submissions/.

import { LRUCache } from 'lru-cache';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { type App, perApp } from '../../base/app.ts';
import { notFound, tooLarge } from '../../base/refusal.ts';
import type { Explanation, Statement, Translation } from './model.ts';
import { type Problem, statementOf } from './problems.ts';

export const MAX_HINTS = 20;
export const MAX_HINT_LENGTH = 10_000;
const MAX_TOTAL_LENGTH = 2_000_000;
const MAX_CACHED_CHARACTERS = 10_000_000;

export interface Explanations {
  hints: Explanation[];
  editorial: Explanation | undefined;
  starters: Statement['starters'];
}

/** Cached, as every view of a problem's page asks. */
const cacheOf = perApp(
  (app) =>
    new LRUCache<string, Explanations, Problem>({
      maxSize: MAX_CACHED_CHARACTERS,
      sizeCalculation: (explanations) => JSON.stringify(explanations).length,
      memoMethod(_key, _stale, { context }) {
        const { hints = [], editorial, starters } = statementOf(app, context);
        return { hints, editorial, starters };
      },
    }),
);

export const explanationsOf = (app: App, problem: Problem): Explanations =>
  cacheOf(app).memo(`${problem.id} ${problem.statementVersion}`, { context: problem });

/** They are stored in one row with the statement, which is read whole. */
export function refuseLongExplanations({ hints = [], editorial }: Pick<Statement, 'hints' | 'editorial'>): void {
  const versions = [...hints, editorial].flatMap((one) => one?.versions ?? []);
  if (versions.reduce((sum, { text }) => sum + text.length, 0) <= MAX_TOTAL_LENGTH) return;
  const limit = MAX_TOTAL_LENGTH.toLocaleString('en');
  throw tooLarge(`The hints and the editorial, in all languages, pass the limit of ${limit} characters. Shorten them.`);
}

/** The version in the language that `choose` picks, or else the first. */
export function versionIn({ versions }: Explanation, choose: (codes: string[]) => string | undefined): Translation {
  const chosen = choose(versions.map(({ language }) => language));
  return versions.find(({ language }) => language === chosen) ?? (versions[0] as Translation);
}

export const editorialPdfName = (language: string): string => `solution.${language}.pdf`;

/** A text is stored the same however its editor ends lines. */
export const tidied = (text: string): string => text.replace(/\r\n?/g, '\n').trimEnd();

export const fileOf = (explanation: Explanation | undefined, name: string): BlobRef =>
  new Map(Object.entries(explanation?.files ?? {})).get(name) ?? notFound('file');

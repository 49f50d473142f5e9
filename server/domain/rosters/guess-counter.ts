// A match tells an organiser that a row's id or e-mail address is right, so those hidden from them take only a few guesses.

import { hash } from 'node:crypto';
import { getOrInsert } from '../../../common/maps.ts';
import { type App, perApp } from '../../base/app.ts';
import type { Contest } from '../contests/contests.ts';
import type { RosterRow } from './parse-roster.ts';

const MAX_GUESSES = 10;
const COUNTED_MS = 24 * 3600_000;

/** Counts a row as a guess at an account's hidden identifiers, and returns whether it may be compared with them. */
export type MayCompare = (accountId: number, row: RosterRow) => boolean;

interface Tally {
  expiresAt: number;
  /** Digests of the guesses, by account. */
  guesses: Map<number, Set<string>>;
}

/** Guesses are counted by contest, since an organiser can make accounts and appoint them as organisers. */
const talliesOf = perApp(() => new Map<number, Tally>());

/** A guess that is repeated counts once, so a roster can be previewed any number of times. */
export function guessCounter(app: App, contest: Contest): MayCompare {
  const tallies = talliesOf(app);
  for (const [id, { expiresAt }] of tallies) if (expiresAt <= app.clock()) tallies.delete(id);
  const tally = getOrInsert(tallies, contest.id, () => ({ expiresAt: app.clock() + COUNTED_MS, guesses: new Map() }));
  const digests = new WeakMap<RosterRow, string>();
  return (accountId, row) => {
    const digest = getOrInsert(digests, row, () =>
      hash('sha256', JSON.stringify([row.username, row.id, row.email]), 'base64'),
    );
    const made = tally.guesses.get(accountId) ?? new Set();
    if (made.size < MAX_GUESSES) tally.guesses.set(accountId, made.add(digest));
    return made.has(digest);
  };
}

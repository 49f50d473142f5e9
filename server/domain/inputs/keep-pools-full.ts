import { type App, perApp } from '../../base/app.ts';
import { followChanges } from '../changes.ts';
import { findContestById } from '../contests/contests.ts';
import { topUp } from './pools.ts';

/** A roster enters thousands at once, and one look at the pools serves them all. */
const GATHER_MS = 200;

/** A look counts every pool, so in a large contest looks come further apart. */
const MAX_SHARE_OF_TIME = 0.05;

const looksOf = perApp(() => ({ waiting: new Set<number>(), lastTookMs: 0 }));

export function topUpSoon(app: App, contestId: number): void {
  const looks = looksOf(app);
  const { waiting } = looks;
  if (waiting.has(contestId)) return;
  waiting.add(contestId);
  setTimeout(
    () => {
      waiting.delete(contestId);
      const start = performance.now();
      try {
        const contest = app.db.connection.open && findContestById(app, contestId);
        if (contest) topUp(app, contest);
      } catch (error) {
        app.log.error({ err: error }, 'Personal inputs could not be ordered');
      }
      looks.lastTookMs = performance.now() - start;
    },
    Math.max(GATHER_MS, looks.lastTookMs / MAX_SHARE_OF_TIME),
  ).unref();
}

export function keepPoolsFull(app: App): void {
  followChanges(app, (changes) => {
    for (const { kind, contestId, subjectId } of changes)
      if (contestId && (kind === 'contest' || (kind === 'contestant' && !subjectId))) topUpSoon(app, contestId);
  });
  for (const contestId of app.db.column<number>('SELECT id FROM contests WHERE personal_inputs'))
    topUpSoon(app, contestId);
}

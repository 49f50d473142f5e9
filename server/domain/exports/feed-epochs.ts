// A feed starts again, under another epoch, only when its readers may no longer see something that it has shown.

import { randomBytes } from 'node:crypto';
import type { App } from '../../base/app.ts';
import { inSteps } from '../../base/in-steps.ts';
import { type Contest, problemsOf, verdictsOf } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';
import { type Audience, maskFor } from '../standings/mask.ts';

const CLEARED_AT_ONCE = 1000;
const ALWAYS = Number.MAX_SAFE_INTEGER;

export interface Epoch {
  id: number;
  epoch: string;
}

/** For each kind of fact, the time up to which the readers may know it. */
type Shown = Record<string, number>;

function shownTo(app: App, contest: Contest, audience: Audience): Shown {
  if (audience === 'staff') return {};
  const shown: Shown = {
    names: contest.aliases ? 0 : ALWAYS,
    problems: phaseOf(app, contest) === 'scheduled' ? 0 : ALWAYS,
    released: maskFor(contest, audience).showsFinalValues ? ALWAYS : 0,
  };
  for (const problem of problemsOf(app, contest)) {
    const { withholds, hiddenFrom } = maskFor(contest, audience, verdictsOf(contest, problem));
    shown[`results of ${problem.id}`] = withholds ? 0 : Math.min(hiddenFrom, ALWAYS);
  }
  return shown;
}

/** `stored` is a feed's `shown`. A freeze that is still to come takes nothing back. */
function mustStartAgain(app: App, stored: string | null, now: Shown): boolean {
  if (stored === null) return true;
  const before: Shown = JSON.parse(stored);
  return Object.entries(now).some(([fact, until]) => until < (before[fact] ?? 0) && until <= app.clock());
}

/** Whether more may be stored in a feed. An erasure or a change of settings may come while it is brought up to date. */
export function isCurrent(app: App, feed: Epoch, contest: Contest, audience: Audience): boolean {
  const [stored = null] = app.db.column<string | null>('SELECT shown FROM feeds WHERE id = ?', feed.id);
  return !mustStartAgain(app, stored, shownTo(app, contest, audience));
}

function clearSomeEnded({ db }: App): boolean {
  const sql = `DELETE FROM feed_events WHERE position IN (SELECT position FROM feeds CROSS JOIN feed_events ON feed_id = id
    WHERE contest_id IS NULL LIMIT ${CLEARED_AT_ONCE})`;
  if (db.run(sql)) return true;
  db.run('DELETE FROM feeds WHERE contest_id IS NULL');
  return false;
}

/** The audience's feed, which is made if need be. `onRestart` runs in the transaction in which one replaces another. */
export function epochOf(app: App, contest: Contest, audience: Audience, onRestart: (feed: Epoch) => void): Epoch {
  const { db } = app;
  const sql = 'SELECT id, epoch, shown FROM feeds WHERE contest_id = ? AND audience = ?';
  const known = db.get<Epoch & { shown: string | null }>(sql, contest.id, audience);
  const now = shownTo(app, contest, audience);
  const shown = JSON.stringify(now);
  if (known && !mustStartAgain(app, known.shown, now)) {
    if (known.shown !== shown) db.run('UPDATE feeds SET shown = ? WHERE id = ?', shown, known.id);
    return known;
  }
  // No reader waits for the clearing, which a full disk would hold up.
  if (known) void inSteps(app, 'Clearing away an ended feed', () => clearSomeEnded(app));
  return db.transaction(() => {
    if (known) db.run('UPDATE feeds SET contest_id = NULL, audience = NULL WHERE id = ?', known.id);
    const epoch = randomBytes(5).toString('hex');
    const insert = 'INSERT INTO feeds (contest_id, audience, epoch, shown) VALUES (?, ?, ?, ?)';
    const feed = { id: db.insert(insert, contest.id, audience, epoch, shown), epoch };
    if (known) onRestart(feed);
    return feed;
  });
}

/** Empties every feed after an erasure, since a feed may name somebody who has since left its contest. */
export function eraseFeeds({ db }: App): void {
  db.run('DELETE FROM feed_events');
  db.run('UPDATE feeds SET shown = NULL');
}

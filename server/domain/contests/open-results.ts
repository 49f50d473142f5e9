import { time } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { sendHeldNotices } from '../messages/held-notices.ts';
import { type Contestant, withMoreTime } from './contestants.ts';
import type { Contest } from './contests.ts';
import { deadlineOf, hasEnded, lastDeadline, phaseOf } from './schedule.ts';

/** Refuses until the contest has ended, extensions aside. For what helps no contestant, such as staff's exports. */
export function requireEnded(app: App, contest: Contest): void {
  if (hasEnded(app, contest)) return;
  throw conflict("The contest is not over. Results open after the last contestant's deadline, extra time included.");
}

/** Refuses until extensions have ended too. For what shows frozen or withheld results. */
export function requireOver(app: App, contest: Contest): void {
  requireEnded(app, contest);
  if (phaseOf(app, contest) === 'over') return;
  const until = time(lastDeadline(app, contest), contest.timeZone);
  throw conflict(`A contestant has an extension until ${until}. Wait for that, or take it back on their page.`);
}

export interface Aftermath {
  thawed?: boolean | undefined;
  answersPublished?: boolean | undefined;
  practiceAllowed?: boolean | undefined;
}

export function openResults(
  app: App,
  contest: Contest,
  { thawed, answersPublished, practiceAllowed }: Aftermath,
): void {
  (thawed ? requireOver : requireEnded)(app, contest);
  const thawedAt = thawed === undefined ? contest.thawedAt : thawed ? (contest.thawedAt ?? app.clock()) : null;
  app.db.transaction(() => {
    app.db.run(
      'UPDATE contests SET thawed_at = ?, answers_were_out = ?, answers_published = ?, practice_allowed = ? WHERE id = ?',
      thawedAt,
      Number(answersPublished || contest.answersWereOut),
      Number(answersPublished ?? contest.answersPublished),
      Number(practiceAllowed ?? contest.practiceAllowed),
      contest.id,
    );
    if (thawed) sendHeldNotices(app, contest.id);
  });
}

/** More time hides released results again. An extension leaves the answers published: `showsAnswer` waits for it. */
export function closeResultsIfRunning(app: App, contest: Contest): void {
  if (phaseOf(app, contest) === 'over') return;
  const sql = 'UPDATE contests SET thawed_at = NULL, answers_published = answers_published AND ? WHERE id = ?';
  app.db.run(sql, Number(hasEnded(app, contest)), contest.id);
}

/** The contestant whose extra time or extension the results wait for, if there is one. */
export const lastToEnd = (app: App, contest: Contest): Contestant | undefined =>
  lastDeadline(app, contest) > (contest.endAt ?? Number.POSITIVE_INFINITY)
    ? withMoreTime(app, contest.id).find((one) => deadlineOf(app, contest, one) === lastDeadline(app, contest))
    : undefined;

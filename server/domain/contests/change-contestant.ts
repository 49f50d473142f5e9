import type { Phrase } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { notFound } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import { publish } from '../events.ts';
import { sendMessage } from '../messages/messages.ts';
import { refitAttempts } from './attempts.ts';
import { contestantOf, enter } from './contestants.ts';
import type { Contest } from './contests.ts';
import { closeResultsIfRunning } from './open-results.ts';
import { catchUpIfRunning } from './revision-played.ts';
import { lastDeadline } from './schedule.ts';
import type { Timed } from './window.ts';
import { isRanked, windowOf } from './window.ts';

interface ContestantChange {
  hidden?: boolean | undefined;
  extraMinutes?: number | undefined;
}

/** Returns how many of their uploads lie in extra time that they no longer have. */
export function changeContestant(app: App, contest: Contest, user: User, change: ContestantChange): number {
  const { db } = app;
  const before = contestantOf(app, contest.id, user.id) ?? notFound('contestant');
  const whose = { contestId: contest.id, contestantId: before.id };
  const extraTime = change.extraMinutes === undefined ? before.extraTime : change.extraMinutes * 60_000;
  const endedAt = lastDeadline(app, contest);
  return db.transaction(() => {
    const sql = 'UPDATE contestants SET hidden = ?, extra_time = ? WHERE id = ?';
    db.run(sql, Number(change.hidden ?? before.hidden), extraTime, before.id);
    publish(app, 'contestant', whose);
    if (extraTime === before.extraTime) return 0;
    refitAttempts(app, contest);
    const [was, is] = [windowOf(contest, before), windowOf(contest, { extraTime })];
    const madeLate = db
      .all<Timed>('SELECT submitted_at AS submittedAt, ranked FROM submissions WHERE contestant_id = ?', before.id)
      .filter((upload) => isRanked(was, upload) && !isRanked(is, upload)).length;
    const deadline: Phrase[] =
      contest.endAt === null ? [] : [{ code: 'deadline', at: is.dueAt, timeZone: contest.timeZone }];
    sendMessage(app, whose, [{ code: 'extra-time', ms: extraTime }, ...deadline, ...lateNews(madeLate)]);
    // The last deadline decides whether results are open, and which test set counts.
    if (lastDeadline(app, contest) !== endedAt) {
      closeResultsIfRunning(app, contest);
      catchUpIfRunning(app, contest);
      publish(app, 'contest', { contestId: contest.id });
    }
    return madeLate;
  });
}

export const lateNews = (uploads: number): Phrase[] => (uploads > 0 ? [{ code: 'made-late', uploads }] : []);

export function enterAndChange(app: App, contest: Contest, user: User, change: ContestantChange): void {
  app.db.transaction(() => {
    enter(app, contest, user);
    changeContestant(app, contest, user, change);
  });
}

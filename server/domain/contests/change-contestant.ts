import { count, duration, time } from '../../../common/format.ts';
import { type App, publish } from '../../base/app.ts';
import { notFound } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import { sendMessage } from '../messages/messages.ts';
import { refitAttempts } from './attempts.ts';
import { findContestant } from './contestants.ts';
import type { Contest } from './contests.ts';
import { closeResultsIfRunning } from './open-results.ts';
import { lastDeadline, rankedSql } from './schedule.ts';

/** Returns how many of their uploads lie in extra time that they no longer have. */
export function changeContestant(
  app: App,
  contest: Contest,
  user: User,
  change: { hidden?: boolean | undefined; extraMinutes?: number | undefined },
): number {
  const before = findContestant(app, contest.id, user.id) ?? notFound('contestant');
  const extraTime = change.extraMinutes === undefined ? before.extraTime : change.extraMinutes * 60_000;
  const endedAt = lastDeadline(app, contest);
  const countRanked = `SELECT count(*) FROM submissions s WHERE s.contest_id = ? AND s.user_id = ? AND ${rankedSql()}`;
  const rankedBefore = app.db.number(countRanked, contest.id, user.id);
  return app.db.transaction(() => {
    app.db.run(
      'UPDATE contestants SET hidden = ?, extra_time = ? WHERE contest_id = ? AND user_id = ?',
      Number(change.hidden ?? before.hidden),
      extraTime,
      contest.id,
      user.id,
    );
    publish(app, 'contestant', { contestId: contest.id, userId: user.id });
    if (extraTime === before.extraTime) return 0;
    refitAttempts(app, contest.id);
    const madeLate = Math.max(0, rankedBefore - app.db.number(countRanked, contest.id, user.id));
    sendMessage(app, contest.id, user.id, extraTimeNews(contest, extraTime) + lateNews(madeLate), null);
    // The last deadline decides whether results are open, and which test set counts.
    if (lastDeadline(app, contest) !== endedAt) {
      closeResultsIfRunning(app, contest);
      publish(app, 'contest', { contestId: contest.id });
    }
    return madeLate;
  });
}

export function lateNews(uploads: number): string {
  return uploads > 0 ? ` That leaves ${count(uploads, 'upload')} after the deadline, and so unranked.` : '';
}

function extraTimeNews({ endAt, timeZone }: Contest, extraTime: number): string {
  const news = extraTime ? `You now have ${duration(extraTime)} of extra time.` : 'You no longer have extra time.';
  return endAt === null ? news : `${news} Your deadline is ${time(endAt + extraTime, timeZone)}.`;
}

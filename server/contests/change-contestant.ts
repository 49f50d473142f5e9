import type { User } from '../accounts/users.ts';
import { refitAttempts } from '../attempts/attempts.ts';
import { duration, time } from '../format.ts';
import { type Judge, publish } from '../judge.ts';
import { sendMessage } from '../messages/messages.ts';
import { notFound } from '../refusal.ts';
import { findContestant } from './contestants.ts';
import type { Contest } from './contests.ts';
import { closeResultsIfRunning } from './open-results.ts';
import { lastDeadline } from './schedule.ts';

export function changeContestant(
  judge: Judge,
  contest: Contest,
  user: User,
  change: { hidden?: boolean | undefined; extraMinutes?: number | undefined },
): void {
  const before = findContestant(judge, contest.id, user.id) ?? notFound('contestant');
  const extraTime = change.extraMinutes === undefined ? before.extraTime : change.extraMinutes * 60_000;
  const endedAt = lastDeadline(judge, contest);
  judge.db.transaction(() => {
    judge.db.run(
      'UPDATE contestants SET hidden = ?, extra_time = ? WHERE contest_id = ? AND user_id = ?',
      Number(change.hidden ?? before.hidden),
      extraTime,
      contest.id,
      user.id,
    );
    publish(judge, 'contestant', { contestId: contest.id, userId: user.id });
    if (extraTime === before.extraTime) return;
    refitAttempts(judge, contest.id);
    sendMessage(judge, contest.id, user.id, extraTimeNews(contest, extraTime), null);
    // The last deadline decides whether results are open, and which test set counts.
    if (lastDeadline(judge, contest) === endedAt) return;
    closeResultsIfRunning(judge, contest);
    publish(judge, 'contest', { contestId: contest.id });
  });
}

function extraTimeNews({ endAt, timeZone }: Contest, extraTime: number): string {
  const news = extraTime ? `You now have ${duration(extraTime)} of extra time.` : 'You no longer have extra time.';
  return endAt === null ? news : `${news} Your deadline is ${time(endAt + extraTime, timeZone)}.`;
}

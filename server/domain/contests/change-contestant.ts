import { count } from '../../../common/format.ts';
import type { Phrase } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { notFound } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { USER_COLUMNS } from '../accounts/users.ts';
import { publish } from '../events.ts';
import { sendMessage } from '../messages/messages.ts';
import { refitAttempts } from './attempts.ts';
import { reopeningEffects } from './change-effects.ts';
import type { Contestant } from './contestants.ts';
import { contestantOf, enter } from './contestants.ts';
import type { Contest } from './contests.ts';
import { closeResultsIfRunning } from './open-results.ts';
import { catchUpIfRunning } from './revision-played.ts';
import { lastDeadline, phaseOf } from './schedule.ts';
import type { Timed } from './window.ts';
import { isRanked, windowOf } from './window.ts';

const ENTERED_AT_ONCE = 500;

interface ContestantChange {
  hidden?: boolean | undefined;
  extraMinutes?: number | undefined;
}

function countMadeLate({ db }: App, contest: Contest, before: Contestant, extraTime: number): number {
  const [was, is] = [windowOf(contest, before), windowOf(contest, { ...before, extraTime })];
  return db
    .all<Timed>('SELECT submitted_at AS submittedAt, ranked FROM submissions WHERE contestant_id = ?', before.id)
    .filter((upload) => isRanked(was, upload) && !isRanked(is, upload)).length;
}

/** What an organiser may not expect of it. */
export function effectsOfExtraTime(app: App, contest: Contest, contestant: Contestant, minutes: number): string[] {
  const extraTime = minutes * 60_000;
  if (phaseOf(app, contest) === 'over' && app.clock() < windowOf(contest, { ...contestant, extraTime }).dueAt)
    return reopeningEffects(contest);
  const madeLate = countMadeLate(app, contest, contestant, extraTime);
  return madeLate > 0 ? [`That would leave ${count(madeLate, 'upload')} after their deadline, and so unranked.`] : [];
}

/** Returns how many were not entered before. Admins are left out, and each keeps their group. */
export async function enterThoseOf(app: App, contest: Contest, other: Contest): Promise<number> {
  const sql = `SELECT ${USER_COLUMNS}, group_name AS "group" FROM contestants c CROSS JOIN members m ON m.contestant_id = c.id
    CROSS JOIN users ON users.id = user_id WHERE c.contest_id = ? ORDER BY c.id`;
  const people = app.db.all<User & { group: string }>(sql, other.id).filter((user) => !may(user, 'administer'));
  let entered = 0;
  for (let from = 0; from < people.length; from += ENTERED_AT_ONCE) {
    await app.db.sharedTransaction(() => {
      for (const user of people.slice(from, from + ENTERED_AT_ONCE)) {
        if (contestantOf(app, contest.id, user.id)) continue;
        putInGroup(app, enter(app, contest, user), user.group);
        entered += 1;
      }
    });
  }
  return entered;
}

export function putInGroup({ db }: App, contestantId: number, group: string): void {
  db.run('UPDATE contestants SET group_name = ? WHERE id = ?', group, contestantId);
}

/** Returns how many of their uploads lie in extra time that they no longer have. */
export function changeContestant(app: App, contest: Contest, user: User, change: ContestantChange): number {
  const { db } = app;
  const before = contestantOf(app, contest.id, user.id) ?? notFound('contestant');
  const whose = { contestId: contest.id, contestantId: before.id };
  const extraTime = change.extraMinutes === undefined ? before.extraTime : change.extraMinutes * 60_000;
  const endedAt = lastDeadline(app, contest);
  return db.transaction(() => {
    const sql = `UPDATE contestants SET hidden = @hidden, hidden_as_staff = hidden_as_staff AND @hidden, extra_time = @extraTime
      WHERE id = @id`;
    db.run(sql, { hidden: Number(change.hidden ?? before.hidden), extraTime, id: before.id });
    publish(app, 'contestant', whose);
    if (extraTime === before.extraTime) return 0;
    refitAttempts(app, contest);
    const is = windowOf(contest, { ...before, extraTime });
    const madeLate = countMadeLate(app, contest, before, extraTime);
    const deadline: Phrase[] =
      contest.endAt === null || !Number.isFinite(is.opensAt)
        ? []
        : [{ code: 'deadline', at: is.dueAt, timeZone: contest.timeZone }];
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

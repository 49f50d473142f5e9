import { isDeepStrictEqual } from 'node:util';
import { count } from '../../../common/format.ts';
import type { StoredText } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { inBatches } from '../../base/in-slices.ts';
import { may } from '../accounts/permissions.ts';
import { USER_COLUMNS, type User } from '../accounts/users.ts';
import { sendMessage } from '../messages/messages.ts';
import { refitAttempts } from './attempts.ts';
import { reopeningEffects } from './change-effects.ts';
import { type Contestant, contestantById, contestantOf, enter } from './contestants.ts';
import type { Contest } from './contests.ts';
import { extend } from './extensions.ts';
import { putInGroup } from './groups.ts';
import { closeResultsIfRunning } from './open-results.ts';
import { catchUpIfRunning } from './revision-played.ts';
import { hasEnded, isOver, isStillRanked, lastDeadline, phaseOf, settledAt } from './schedule.ts';
import { renameTeam } from './teams.ts';
import { type Timed, windowOf } from './window.ts';

const ENTERED_AT_ONCE = 500;

export interface ContestantChange {
  hidden?: boolean | undefined;
  extraMinutes?: number | undefined;
  group?: string | undefined;
  teamName?: string | undefined;
  extensions?: Record<string, number> | undefined;
}

function countMadeLate(app: App, contest: Contest, before: Contestant, after: Contestant): number {
  const sql =
    'SELECT submitted_at AS submittedAt, ranked, problem_id AS problemId FROM submissions WHERE contestant_id = ?';
  const isRankedFor = (contestant: Contestant, upload: Timed & { problemId: number }): boolean =>
    isStillRanked(app, contest, { ...contestant, ...upload });
  return app.db
    .all<Timed & { problemId: number }>(sql, before.id)
    .filter((upload) => isRankedFor(before, upload) && !isRankedFor(after, upload)).length;
}

/** What an organiser may not expect of giving somebody time, or of taking it back. */
export function effectsOfOwnTime(app: App, contest: Contest, before: Contestant, after: Contestant): string[] {
  if (phaseOf(app, contest) === 'over' && !isOver(app, contest, after)) return reopeningEffects(contest);
  const madeLate = countMadeLate(app, contest, before, after);
  return madeLate > 0
    ? [`That would leave ${count(madeLate, 'upload')} after the contestant's deadline, and so unranked.`]
    : [];
}

/** Enters another contest's contestants with their groups, but not its staff. Returns how many are new. */
export async function enterThoseOf(app: App, contest: Contest, other: Contest): Promise<number> {
  const sql = `SELECT ${USER_COLUMNS}, group_name AS "group" FROM contestants c CROSS JOIN members m ON m.contestant_id = c.id
    CROSS JOIN users ON users.id = user_id WHERE c.contest_id = ? AND NOT erased ORDER BY c.id`;
  const people = app.db.all<User & { group: string }>(sql, other.id).filter((user) => !may(user, 'assist', other));
  let entered = 0;
  for (const some of inBatches(people, ENTERED_AT_ONCE)) {
    await app.db.sharedTransaction(() => {
      for (const user of some) {
        if (contestantOf(app, contest.id, user.id)) continue;
        putInGroup(app, contest.id, enter(app, contest, user), user.group);
        entered += 1;
      }
    });
  }
  return entered;
}

/** Returns how many of their uploads lie in extra time that they no longer have. */
export function changeContestant(app: App, contest: Contest, before: Contestant, change: ContestantChange): number {
  const { db } = app;
  const whose = { contestId: contest.id, contestantId: before.id };
  const extraTime = change.extraMinutes === undefined ? before.extraTime : change.extraMinutes * 60_000;
  const deadlines = (): string => [lastDeadline(app, contest), settledAt(app, contest), hasEnded(app, contest)].join();
  const deadlinesBefore = deadlines();
  return db.transaction(() => {
    const sql = `UPDATE contestants SET hidden = @hidden, hidden_as_staff = hidden_as_staff AND @hidden, extra_time = @extraTime,
      trial_from = iif(@hidden, trial_from, NULL) WHERE id = @id`;
    db.run(sql, { hidden: Number(change.hidden ?? before.hidden), extraTime, id: before.id });
    const { group, teamName } = change;
    putInGroup(app, contest.id, before.id, group ?? before.group);
    if (teamName) renameTeam(app, contest, before, teamName);
    extend(app, contest, { ...before, extraTime }, change.extensions ?? {});
    const after = contestantById(app, before.id);
    if (extraTime === before.extraTime && isDeepStrictEqual(after.extensions, before.extensions)) return 0;
    refitAttempts(app, contest);
    const madeLate = countMadeLate(app, contest, before, after);
    const news = [...(extraTime === before.extraTime ? [] : extraTimeNews(contest, after)), ...lateNews(madeLate)];
    if (news.length > 0) sendMessage(app, whose, news);
    // The last deadline decides whether results are open, and which test set counts.
    if (deadlines() !== deadlinesBefore) {
      closeResultsIfRunning(app, contest);
      catchUpIfRunning(app, contest);
    }
    return madeLate;
  });
}

function extraTimeNews(contest: Contest, contestant: Contestant): StoredText[] {
  const { opensAt, dueAt } = windowOf(contest, contestant);
  const news: StoredText = { code: 'extra-time', ms: contestant.extraTime };
  const hasDeadline = contest.endAt !== null && Number.isFinite(opensAt);
  return hasDeadline ? [news, { code: 'deadline', at: dueAt, timeZone: contest.timeZone }] : [news];
}

export const lateNews = (uploads: number): StoredText[] => (uploads > 0 ? [{ code: 'made-late', uploads }] : []);

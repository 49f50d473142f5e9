// Follows the change log, and stores each mark that differs from what its LMS has been given.

import { type App, perApp } from '../../base/app.ts';
import { inBatches, inSlices } from '../../base/in-slices.ts';
import { userById } from '../accounts/manage.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { followChanges } from '../changes.ts';
import { contestantOf, goneAmong, memberIds } from '../contests/contestants.ts';
import { type Contest, contestById } from '../contests/contests.ts';
import { nextInstant } from '../contests/next-instant.ts';
import { maximaOf, resultOf, sumOf } from '../exports/gradebook.ts';
import { areMarksWithheld } from '../exports/own-marks.ts';
import { standingsOf } from '../standings/read-standings.ts';
import type { Cell, Rule } from '../standings/rule.ts';
import type { Standings } from '../standings/standings.ts';

const RETRY_MS = 5000;
const WRITES_AT_ONCE = 500;

/** The contests whose marks may have changed, each with its changed contestants. Null stands for all of them. */
const staleOf = perApp(() => new Map<number, Set<number> | null>());
/** The contests whose marks are being worked out. */
const underWayOf = perApp(() => new Map<number, Set<number> | null>());
/** When a contest's marks may next change by time alone. */
const recheckAtOf = perApp(() => new Map<number, number>());

const HAS_COLUMNS = 'SELECT 1 FROM lms_courses c JOIN lms_columns ON course_id = c.id WHERE contest_id = ?';

export function recheckMarks(app: App, contestId: number): void {
  staleOf(app).set(contestId, null);
}

function recheckContestant(app: App, contestId: number, contestantId: number): void {
  const stale = staleOf(app);
  if (!stale.has(contestId)) stale.set(contestId, new Set());
  stale.get(contestId)?.add(contestantId);
}

export function recheckMarksOf(app: App, user: User): void {
  const sql = 'SELECT contest_id AS contestId, contestant_id AS id FROM members WHERE user_id = ?';
  for (const { contestId, id } of app.db.all<{ contestId: number; id: number }>(sql, user.id))
    recheckContestant(app, contestId, id);
}

/** The contests whose stored marks must not be sent just now, as a change of settings may have withheld them. */
export const contestsBeingRechecked = (app: App): number[] =>
  [...staleOf(app), ...underWayOf(app)].filter(([, changed]) => changed === null).map(([id]) => id);

/** Every mark is checked once at the start, for the changes that a stop cut off. Returns a function that ends the following. */
export function followMarks(app: App): () => void {
  for (const id of app.db.column<number>('SELECT DISTINCT contest_id FROM lms_courses')) recheckMarks(app, id);
  return followChanges(app, (changes) => {
    for (const { kind, contestId, contestantId } of changes) {
      if (kind === 'contest') recheckMarks(app, contestId);
      else if (contestantId) recheckContestant(app, contestId, contestantId);
    }
  });
}

/** One of a student's columns, with the mark that is stored for it. */
interface StoredMark {
  columnId: number;
  problemId: number | null;
  isStored: boolean;
  isOwed: boolean;
  wasSent: boolean;
  points: number | null;
  maximum: number | null;
}

const COURSES_AND_STUDENTS = `lms_courses c
  CROSS JOIN lms_students s ON s.platform_id = c.platform_id AND s.context_id = c.context_id`;
const STUDENTS = `SELECT DISTINCT user_id FROM ${COURSES_AND_STUDENTS} WHERE contest_id = ?`;
const STORED_MARKS = `SELECT k.id AS columnId, problem_id AS problemId, points, maximum,
    stored.user_id NOT NULL AS "isStored [boolean]", next_try_at NOT NULL AS "isOwed [boolean]",
    coalesce(stamped_at, 0) > 0 AS "wasSent [boolean]"
  FROM ${COURSES_AND_STUDENTS} CROSS JOIN lms_columns k ON k.course_id = c.id
  LEFT JOIN lms_marks stored ON column_id = k.id AND stored.user_id = s.user_id
  WHERE contest_id = ? AND s.user_id = ?`;

/**
 * A mark of NULL is held back. The column or the account may have gone meanwhile. A mark that is owed already keeps its
 * place in the queue. Otherwise, where each upload changes every mark, only the first few students would ever get theirs.
 */
const STORE = `INSERT INTO lms_marks (column_id, user_id, points, maximum, next_try_at)
  SELECT k.id, u.id, @points, @maximum, iif(@points IS NULL, NULL, @now) FROM lms_columns k, users u
    WHERE k.id = @columnId AND u.id = @userId AND NOT erased
  ON CONFLICT DO UPDATE SET points = @points, maximum = @maximum, tries = 0, error = '',
    next_try_at = min(excluded.next_try_at, coalesce(next_try_at, @now))`;

type MarkToStore = Pick<StoredMark, 'columnId' | 'points' | 'maximum'> & { userId: number };

/** The accounts whose marks may have changed. A removed contestant no longer tells who its members were. */
function studentsToCheck(app: App, { contest, board }: Standings, changed: Set<number> | null): number[] {
  if (!changed || board.rule.acrossField || goneAmong(app, [...changed]).length > 0)
    return app.db.column(STUDENTS, contest.id);
  return [...changed].flatMap((id) => memberIds(app, id));
}

/** Null while there is none to send. On the public board a frozen or withheld result is pending, and so is not sent. */
function pointsFor(rule: Rule, cells: (Cell | null)[], { isStored }: StoredMark): number | null {
  const { points, isWaiting } = sumOf(cells.map((cell) => resultOf(rule, cell)));
  // Somebody who has only looked gets no mark of 0.
  return isWaiting || !(isStored || cells.some(Boolean)) ? null : points;
}

/** A student's marks that differ from the stored ones. */
function changedMarks(
  app: App,
  standings: Standings,
  contest: Contest,
  maxima: ReturnType<typeof maximaOf>,
  userId: number,
): MarkToStore[] {
  const { problems, board } = standings;
  const user = userById(app, userId);
  const contestant = contestantOf(app, contest.id, userId);
  const isMarked = !may(user, 'assist', contest) && !areMarksWithheld(app, contest, user);
  const cells = contestant && isMarked ? standings.cellsOf(contestant) : null;
  return app.db.all<StoredMark>(STORED_MARKS, contest.id, userId).flatMap((stored) => {
    const { columnId, problemId } = stored;
    const index = problems.findIndex(({ id }) => id === problemId);
    const maximum = (problemId === null ? maxima.total : maxima.byProblem[index]) ?? null;
    const earned = cells && pointsFor(board.rule, problemId === null ? cells : [cells[index] ?? null], stored);
    // A removed contestant's submissions are deleted, so what they earned must not stay in the LMS.
    const isTakenBack = !contestant && stored.wasSent;
    const points = maximum ? (isTakenBack ? 0 : earned) : null;
    const differs = points === null ? stored.isOwed : points !== stored.points || maximum !== stored.maximum;
    return differs ? [{ columnId, userId, points, maximum }] : [];
  });
}

async function oweMarksOf(app: App, contestId: number, changed: Set<number> | null): Promise<void> {
  const { db, clock } = app;
  const standings = await standingsOf(app, contestId, 'public', 'latest');
  const contest = contestById(app, contestId);
  const maxima = maximaOf(app, contest);
  const writes: MarkToStore[] = [];
  await inSlices(studentsToCheck(app, standings, changed), (userId) =>
    writes.push(...changedMarks(app, standings, contest, maxima, userId)),
  );
  for (const some of inBatches(writes, WRITES_AT_ONCE))
    await db.sharedTransaction(() => {
      for (const row of some) db.run(STORE, { ...row, now: clock() });
    });
  recheckAtOf(app).set(contestId, nextInstant(app, contest, null, clock()) ?? Number.POSITIVE_INFINITY);
}

/** Works out the marks of the contests that have changed. */
export async function oweMarks(app: App): Promise<void> {
  for (const [id, at] of recheckAtOf(app)) if (at <= app.clock() && recheckAtOf(app).delete(id)) recheckMarks(app, id);
  const stale = underWayOf(app);
  if (staleOf(app).size === 0 || stale.size > 0) return;
  for (const [id, changed] of staleOf(app)) if (app.db.exists(HAS_COLUMNS, id)) stale.set(id, changed);
  staleOf(app).clear();
  for (const [contestId, changed] of stale)
    await oweMarksOf(app, contestId, changed).catch((error: unknown) => {
      recheckAtOf(app).set(contestId, app.clock() + RETRY_MS);
      if (app.db.connection.open) app.log.error({ err: error }, 'The marks for an LMS could not be worked out');
    });
  stale.clear();
}

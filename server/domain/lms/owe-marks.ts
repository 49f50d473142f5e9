// Follows the change log, and stores each mark that differs from what its LMS has been given.

import { getOrInsert } from '../../../common/maps.ts';
import { type App, perApp } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { userById } from '../accounts/manage.ts';
import { may } from '../accounts/permissions.ts';
import { followChanges } from '../changes.ts';
import { contestantOf } from '../contests/contestants.ts';
import { contestById } from '../contests/contests.ts';
import { nextInstant } from '../contests/next-instant.ts';
import { maximaOf, resultOf, sumOf } from '../exports/gradebook.ts';
import { areMarksWithheld } from '../exports/own-marks.ts';
import { standingsOf } from '../standings/read-standings.ts';
import type { Standings } from '../standings/standings.ts';

const RETRY_MS = 5000;

/** The contests whose marks may have changed, each with its changed contestants. Null stands for all of them. */
const staleOf = perApp(() => new Map<number, Set<number> | null>());
/** When a contest's marks may next change by time alone. */
const recheckAtOf = perApp(() => new Map<number, number>());

const WITH_COLUMNS = `SELECT DISTINCT contest_id FROM lms_courses c JOIN contests ON contests.id = contest_id AND NOT deleted
  WHERE EXISTS (SELECT 1 FROM lms_columns WHERE course_id = c.id)`;

export function recheckMarks(app: App, contestId: number): void {
  staleOf(app).set(contestId, null);
}

/** Every mark is checked once at the start, for the changes that a stop cut off. Returns a function that ends the following. */
export function followMarks(app: App): () => void {
  for (const id of app.db.column<number>(WITH_COLUMNS)) recheckMarks(app, id);
  return followChanges(app, (changes) => {
    for (const { kind, contestId, contestantId } of changes) {
      if (kind === 'contest') recheckMarks(app, contestId);
      else if (contestantId) getOrInsert(staleOf(app), contestId, () => new Set())?.add(contestantId);
    }
  });
}

interface Wanted {
  columnId: number;
  problemId: number | null;
  userId: number;
  contestantId: number;
}

const WANTED = `SELECT k.id AS columnId, k.problem_id AS problemId, s.user_id AS userId, m.contestant_id AS contestantId
  FROM lms_courses c CROSS JOIN lms_students s ON s.platform_id = c.platform_id AND s.context_id = c.context_id
  CROSS JOIN members m ON m.user_id = s.user_id AND m.contest_id = c.contest_id
  CROSS JOIN lms_columns k ON k.course_id = c.id
  WHERE c.contest_id = @contestId AND (@only IS NULL OR m.contestant_id IN (SELECT value FROM json_each(@only)))`;

const CHANGE = `UPDATE lms_marks SET points = @points, maximum = @maximum, next_try_at = @now, tries = 0, error = ''
  WHERE column_id = @columnId AND user_id = @userId AND (points, maximum) IS NOT (@points, @maximum)`;
const ADD = `INSERT OR IGNORE INTO lms_marks (column_id, user_id, points, maximum, next_try_at)
  SELECT id, @userId, @points, @maximum, @now FROM lms_columns WHERE id = @columnId`;
const HOLD_BACK = `UPDATE lms_marks SET points = NULL, next_try_at = NULL, error = ''
  WHERE column_id = @columnId AND user_id = @userId AND next_try_at IS NOT NULL`;

/** Null while there is none to send. On the public board a frozen or withheld result is pending, and so is not sent. */
function markFor(
  app: App,
  standings: Standings,
  maxima: ReturnType<typeof maximaOf>,
  { userId, problemId }: Wanted,
): { points: number; maximum: number; hasWork: boolean } | null {
  const { contest, problems, board } = standings;
  const user = userById(app, userId);
  const contestant = contestantOf(app, contest.id, userId);
  const index = problems.findIndex(({ id }) => id === problemId);
  const maximum = problemId === null ? maxima.total : maxima.byProblem[index];
  if (!contestant || !maximum || may(user, 'assist', contest) || areMarksWithheld(app, contest, user)) return null;
  const cells = standings.cellsOf(contestant).filter((_, place) => problemId === null || place === index);
  const { points, isWaiting } = sumOf(cells.map((cell) => resultOf(board.rule, cell)));
  return isWaiting ? null : { points, maximum, hasWork: cells.some(Boolean) };
}

async function oweMarksOf(app: App, contestId: number, changed: Set<number> | null): Promise<void> {
  const { db, clock } = app;
  const standings = await standingsOf(app, contestId, 'public', 'latest');
  const contest = contestById(app, contestId);
  const maxima = maximaOf(app, contest);
  const only = changed && !standings.board.rule.acrossField ? JSON.stringify([...changed]) : null;
  const writes: [sql: string, parameters: object][] = [];
  await inSlices(db.all<Wanted>(WANTED, { contestId, only }), (wanted) => {
    const { columnId, userId } = wanted;
    const mark = markFor(app, standings, maxima, wanted);
    const row = { columnId, userId, points: mark?.points, maximum: mark?.maximum, now: clock() };
    writes.push([mark ? CHANGE : HOLD_BACK, row]);
    // Somebody who has only looked gets no mark of 0.
    if (mark?.hasWork) writes.push([ADD, row]);
  });
  // A change of settings meanwhile may hide what has just been read. The contest is then stale again.
  if (contestById(app, contestId) !== contest) return recheckMarks(app, contestId);
  await db.sharedTransaction(() => {
    for (const [sql, parameters] of writes) db.run(sql, parameters);
  });
  recheckAtOf(app).set(contestId, nextInstant(app, contest, null, clock()) ?? Number.POSITIVE_INFINITY);
}

/** Works out the marks of the contests that have changed. */
export async function oweMarks(app: App): Promise<void> {
  for (const [id, at] of recheckAtOf(app)) if (at <= app.clock() && recheckAtOf(app).delete(id)) recheckMarks(app, id);
  const stale = new Map(staleOf(app));
  if (stale.size === 0) return;
  staleOf(app).clear();
  for (const contestId of app.db.column<number>(WITH_COLUMNS).filter((id) => stale.has(id)))
    await oweMarksOf(app, contestId, stale.get(contestId) ?? null).catch((error: unknown) => {
      recheckAtOf(app).set(contestId, app.clock() + RETRY_MS);
      if (app.db.connection.open) app.log.error({ err: error }, 'The marks for an LMS could not be worked out');
    });
}

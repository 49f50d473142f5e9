// What has become of a contest's marks, for its gradebook.

import type { App } from '../../base/app.ts';
import type { Contest } from '../contests/contests.ts';
import { recheckMarks } from './owe-marks.ts';
import { resumeSending } from './send-marks.ts';

export const DELIVERY_STATES = ['arrived', 'waiting', 'refused'] as const;

export interface Delivery {
  username: string;
  /** The problem's short name. It is empty for the contest's total. */
  problem: string;
  points: number;
  state: (typeof DELIVERY_STATES)[number];
  /** Why the last try failed. */
  error: string;
}

const COLUMNS = 'SELECT k.id FROM lms_columns k JOIN lms_courses c ON c.id = course_id WHERE contest_id = @id';

export function deliveriesOf({ db }: App, { id }: Contest): Delivery[] {
  const sql = `SELECT username, coalesce(p.slug, '') AS problem, m.points, error,
      CASE WHEN next_try_at IS NOT NULL THEN 'waiting' WHEN error <> '' THEN 'refused' ELSE 'arrived' END AS state
    FROM lms_marks m JOIN users ON users.id = user_id JOIN lms_columns k ON k.id = column_id
    LEFT JOIN problems p ON p.id = k.problem_id WHERE column_id IN (${COLUMNS}) AND m.points IS NOT NULL ORDER BY column_id`;
  return db.all(sql, { id });
}

/** Forgets what was sent. The marks are then worked out afresh, so that one which is withheld by now stays back. */
export function sendAllAgain(app: App, { id }: Contest): void {
  const sql = `UPDATE lms_marks SET points = NULL, next_try_at = NULL, error = '' WHERE column_id IN (${COLUMNS})`;
  app.db.run(sql, { id });
  recheckMarks(app, id);
  resumeSending(app);
}

/** The contests with a mark that an LMS has failed to take for now. */
export function contestsWithStuckMarks({ db }: App): { slug: string; name: string; error: string }[] {
  const sql = `SELECT slug, name, error FROM lms_marks CROSS JOIN lms_columns k ON k.id = column_id
    CROSS JOIN lms_courses c ON c.id = course_id CROSS JOIN contests ON contests.id = contest_id
    WHERE next_try_at IS NOT NULL AND tries > 2 GROUP BY contest_id`;
  return db.all(sql);
}

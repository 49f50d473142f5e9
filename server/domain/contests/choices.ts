import type { App } from '../../base/app.ts';
import { type Action, may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import {
  CLASSIFICATION_COLUMNS,
  type Classification,
  filterParameters,
  MATCHES_FILTER,
  type ProblemFilter,
  topicsWhere,
} from '../problems/classification.ts';
import type { Problem } from '../problems/problems.ts';

// What a form offers to choose from.

const MAX_CONTESTS = 200;
const MAX_PROBLEMS = 500;

/** The newest contests in which the user has this right, each with whether it has this problem. */
export function contestChoices(
  { db }: App,
  user: User,
  action: Action,
  problemId = 0,
): { id: number; slug: string; name: string; holdsIt: 0 | 1 }[] {
  const sql = `SELECT id, slug, name, EXISTS (SELECT 1 FROM contest_problems WHERE contest_id = id AND problem_id = ?) AS holdsIt
    FROM contests WHERE NOT deleted AND (? OR id IN (SELECT contest_id FROM staff WHERE user_id = ?)) ORDER BY id DESC LIMIT ?`;
  const all = db.all<ReturnType<typeof contestChoices>[number]>(
    sql,
    problemId,
    Number(may(user, 'administer')),
    user.id,
    MAX_CONTESTS,
  );
  return all.filter((contest) => may(user, action, contest));
}

export type OfferedProblem = Pick<Problem, 'slug' | 'title' | 'example'> & Classification;

const OFFERED = `SELECT slug, title, example, ${CLASSIFICATION_COLUMNS} FROM problems`;
const MAY_BE_ADDED = '(example OR @isAdmin OR owner_id = @setterId)';
const userParameters = (user: User): Record<string, number> => ({
  isAdmin: Number(may(user, 'administer')),
  setterId: may(user, 'write-problems') ? user.id : 0,
});

/** The newest of the problems that the user may add to a contest. */
export function problemChoices(
  { db }: App,
  user: User,
  filter: ProblemFilter = {},
  limit = MAX_PROBLEMS,
): OfferedProblem[] {
  const sql = `${OFFERED} WHERE ${MAY_BE_ADDED} AND ${MATCHES_FILTER} ORDER BY id DESC LIMIT @limit`;
  return db.all(sql, { ...userParameters(user), ...filterParameters(filter), limit });
}

/** The contest's problems in their order, and then those among `slugs` that the user may add to it. */
export function chosenProblems({ db }: App, user: User, contestId: number, slugs: string[]): OfferedProblem[] {
  const sql = `${OFFERED} LEFT JOIN contest_problems ON problem_id = id AND contest_id = @contestId
    WHERE label IS NOT NULL OR (${MAY_BE_ADDED} AND slug IN (SELECT value FROM json_each(@slugs)))
    ORDER BY label IS NULL, position, id DESC LIMIT ${MAX_PROBLEMS}`;
  return db.all(sql, { ...userParameters(user), contestId, slugs: JSON.stringify(slugs) });
}

export const topicChoices = (app: App, user: User): string[] => topicsWhere(app, MAY_BE_ADDED, userParameters(user));

import type { App } from '../../base/app.ts';
import { type Action, may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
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

/** This contest's problems first, and then the newest of those that the user may add. */
export function problemChoices({ db }: App, user: User, contestId = 0): Pick<Problem, 'slug' | 'title' | 'example'>[] {
  const sql = `SELECT slug, title, example FROM problems
    LEFT JOIN contest_problems ON problem_id = id AND contest_id = ? WHERE label IS NOT NULL OR example OR ? OR owner_id = ?
    ORDER BY label IS NULL, position, id DESC LIMIT ?`;
  return db.all(
    sql,
    contestId,
    Number(may(user, 'administer')),
    may(user, 'write-problems') ? user.id : 0,
    MAX_PROBLEMS,
  );
}

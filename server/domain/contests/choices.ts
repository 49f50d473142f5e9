import type { App } from '../../base/app.ts';
import type { Problem } from '../problems/problems.ts';

// What a form offers to choose from.

const MOST_CONTESTS = 200;
const MOST_PROBLEMS = 500;

/** The newest, each with whether it holds this problem. */
export function contestChoices({ db }: App, problemId = 0): { slug: string; name: string; holdsIt: 0 | 1 }[] {
  const sql = `SELECT slug, name, EXISTS (SELECT 1 FROM contest_problems WHERE contest_id = id AND problem_id = ?) AS holdsIt
    FROM contests WHERE NOT deleted ORDER BY id DESC LIMIT ?`;
  return db.all(sql, problemId, MOST_CONTESTS);
}

/** This contest's own come first, and then the newest. */
export function problemChoices({ db }: App, contestId = 0): Pick<Problem, 'slug' | 'title' | 'example'>[] {
  const sql = `SELECT slug, title, example FROM problems
    LEFT JOIN contest_problems ON problem_id = id AND contest_id = ? ORDER BY label IS NULL, position, id DESC LIMIT ?`;
  return db.all(sql, contestId, MOST_PROBLEMS);
}

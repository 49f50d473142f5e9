import { isLoopback } from '../../base/addresses.ts';
import type { App } from '../../base/app.ts';
import { PRACTICE } from '../contests/practice.ts';

export interface FirstSteps {
  tried: boolean;
  /** A problem of their own that has no test cases yet. */
  unfinished: string | null;
  ownProblem: boolean;
  /** The admin's latest contest that has problems. */
  contest: string | null;
  contestants: boolean;
  /** Other computers cannot reach the judge. */
  isPrivate: boolean;
}

const WITH_PROBLEMS = `SELECT slug FROM contests c WHERE slug <> ? AND NOT deleted
  AND EXISTS (SELECT 1 FROM contest_problems WHERE contest_id = c.id) ORDER BY id DESC LIMIT 1`;
const WITHOUT_TESTS = `SELECT slug FROM problems p WHERE NOT example
  AND NOT EXISTS (SELECT 1 FROM test_cases WHERE problem_id = p.id) ORDER BY id DESC LIMIT 1`;

/** What a new admin has done so far. Null once a contest of their own has had an upload. */
export function firstStepsOf({ db, settings }: App): FirstSteps | null {
  const isPlayed =
    'SELECT 1 FROM contests c WHERE slug <> ? AND EXISTS (SELECT 1 FROM submissions WHERE contest_id = c.id)';
  if (db.exists(isPlayed, PRACTICE.slug)) return null;
  return {
    tried: db.exists('SELECT 1 FROM submissions'),
    unfinished: db.column<string>(WITHOUT_TESTS)[0] ?? null,
    ownProblem: db.exists(
      'SELECT 1 FROM problems p WHERE NOT example AND EXISTS (SELECT 1 FROM test_cases WHERE problem_id = p.id)',
    ),
    contest: db.column<string>(WITH_PROBLEMS, PRACTICE.slug)[0] ?? null,
    contestants: db.exists("SELECT 1 FROM users WHERE role = 'contestant'"),
    isPrivate: !settings.behindProxy && isLoopback(settings.host),
  };
}

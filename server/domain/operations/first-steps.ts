import { isLoopback } from '../../base/addresses.ts';
import type { App } from '../../base/app.ts';

export interface FirstSteps {
  tried: boolean;
  ownProblem: boolean;
  contest: boolean;
  contestants: boolean;
  /** Other computers cannot reach the judge. */
  isPrivate: boolean;
}

/** What a new admin has done so far. Null once a contest of their own has had an upload. */
export function firstStepsOf({ db, settings }: App): FirstSteps | null {
  const isPlayed =
    'SELECT 1 FROM contests c WHERE end_at IS NOT NULL AND EXISTS (SELECT 1 FROM submissions WHERE contest_id = c.id)';
  if (db.exists(isPlayed)) return null;
  return {
    tried: db.exists('SELECT 1 FROM submissions'),
    ownProblem: db.exists('SELECT 1 FROM problems WHERE NOT example'),
    contest: db.exists('SELECT 1 FROM contests JOIN contest_problems ON contest_id = id WHERE end_at IS NOT NULL'),
    contestants: db.exists("SELECT 1 FROM users WHERE role = 'contestant'"),
    isPrivate: !settings.behindProxy && isLoopback(settings.host),
  };
}

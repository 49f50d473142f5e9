import type { App } from '../../base/app.ts';
import { hasArrivals } from '../contests/arrivals.ts';
import type { Contest } from '../contests/contests.ts';
import { isStillRanked, phaseOf } from '../contests/schedule.ts';
import { OWN_TIME, type OwnTime, type Timed } from '../contests/window.ts';
import { type Audience, hasFinalRanking, hides, maskFor, withholdsAny } from './mask.ts';
import { STILL_COUNTS } from './read-history.ts';

export type BoardState = 'scheduled' | 'running' | 'frozen' | 'withheld' | 'preliminary' | 'final';

const UNDECIDED = `SELECT submitted_at AS submittedAt, ranked, problem_id AS problemId, ${OWN_TIME} FROM judgings j
  CROSS JOIN submissions s ON s.id = j.submission_id CROSS JOIN contestants c ON c.id = contestant_id
  WHERE j.current AND j.verdict IS ? AND s.contest_id = ? AND ranked AND ${STILL_COUNTS}`;

export function boardState(app: App, contest: Contest, audience: Audience): BoardState {
  const phase = phaseOf(app, contest);
  if (phase === 'scheduled') return phase;
  const mask = maskFor(contest, audience, withholdsAny(app, contest) ? 'after-end' : 'immediate');
  if (hides(mask, app.clock())) return 'frozen';
  if (mask.withholds) return 'withheld';
  if (phase === 'running') return phase;
  if (!mask.showsFinalValues && hasFinalRanking(contest)) return 'preliminary';
  const counts = (sent: Timed & OwnTime & { problemId: number }): boolean => isStillRanked(app, contest, sent);
  const isUndecided = [null, 'judge-error'].some((verdict) => app.db.some(UNDECIDED, [verdict, contest.id], counts));
  return isUndecided || hasArrivals(app, contest) ? 'preliminary' : 'final';
}

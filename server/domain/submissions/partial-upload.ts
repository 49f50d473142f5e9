import { say, type Text } from '../../../common/words/say.ts';
import { countsOf } from '../contests/contests.ts';
import { isInTime } from '../contests/window.ts';
import { secretTestCases } from '../problems/revisions.ts';
import { ruleOf } from '../standings/rules.ts';
import type { OpenedProblem } from './opened-problem.ts';

/** What it may cost to upload outputs for only some of the secret test cases, or null if it can do no harm. */
export function costOfPartialUpload({ contest, problem, timed, window }: OpenedProblem, at: number): Text | null {
  if (!isInTime(window, at)) return null;
  if (timed) return say('Sending only some outputs could use up your attempt.');
  if (contest.submissionsPerDay !== null) return say('Sending only some outputs would use up one of today’s uploads.');
  if (countsOf(contest, problem) !== 'best') return say('Sending only some outputs could lower your result.');
  const rule = ruleOf(contest);
  const hasPenalty = contest.penaltyMinutes > 0 && (rule.adjusts === 'penalty' || contest.tieBreak !== 'last-gain');
  const isCapSet = rule.capsOutputs && typeof contest.outputsPerTestCase === 'number';
  return hasPenalty || isCapSet || contest.wrongWaitSeconds.length > 0
    ? say('Sending only some outputs could cost you a try.')
    : null;
}

/** Whether the secret test cases' outputs must come in one upload. */
export const sendsTogether = ({ contest, problem, revision }: OpenedProblem): boolean =>
  (contest.wholeSubmissions || countsOf(contest, problem) === 'chosen') && secretTestCases(revision).length > 1;

import { groupedBy } from '../../../common/grouped-by.ts';
import type { Verdict } from '../../../common/verdict.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import { contestBarrier } from '../contests/access.ts';
import { type Attempt, type AttemptRules, attemptRulesOf, attemptsAt } from '../contests/attempts.ts';
import type { Contestant } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../contests/contests.ts';
import { isClosedIn } from '../contests/reserved-problems.ts';
import { phaseOf } from '../contests/schedule.ts';
import type { ListedOutput } from '../standings/read-outputs.ts';
import { ruleOf } from '../standings/rules.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { foldTries } from '../standings/tries.ts';
import { type OpenedProblem, openProblem, ownOutputs } from './opened-problem.ts';
import { lockOn } from './stages.ts';

type Status = 'open' | 'solved' | 'failed' | 'expired' | 'given-back';

/** Where a contestant stands on a timed problem. */
export interface AttemptState {
  rules: AttemptRules;
  /** The status of the contestant's latest attempt; `none` before the first. */
  status: Status | 'none';
  /** The problem is solved, and another attempt could gain nothing. */
  isDone: boolean;
  expiresAt: number | null;
  /** Null where attempts are not limited. */
  left: number | null;
  /** Why the contestant cannot start another attempt now. */
  barrier: Refusal | null;
  /** The latest attempt's outputs that await a verdict. */
  pending: ListedOutput[];
}

/** Uses the same fold as the standings, so that the two cannot disagree. */
function statusOf(app: App, opened: OpenedProblem, attempt: Attempt, outputs: ListedOutput[], at: number): Status {
  const givenBack = attempt.givenBack === 1;
  const sent = [...groupedBy(outputs, ({ submissionId }) => submissionId)].map(([id, ofSubmission]) => ({
    id,
    at: 0,
    share: 1,
    isChosen: null,
    revisionId: opened.revision.id,
    attempt: { id: attempt.id, givenBack },
    outputs: ofSubmission,
  }));
  const kinds = foldTries(sent, testSetFacts(app, opened.problem, opened.contest)).map(({ kind }) => kind);
  if (kinds.includes('solved')) return 'solved';
  if (givenBack) return 'given-back';
  if (kinds.includes('penalty')) return 'failed';
  return at < attempt.expiresAt ? 'open' : 'expired';
}

/** An attempt in which only the judge failed is not used up. */
function isUsedUp({ givenBack }: Attempt, outputs: ListedOutput[]): boolean {
  const has = (...wanted: Verdict[]): boolean => outputs.some(({ verdict }) => verdict && wanted.includes(verdict));
  return !givenBack && (!has('judge-error') || has('wrong-answer', 'partial'));
}

function barrierTo(
  opened: OpenedProblem,
  rules: AttemptRules,
  left: number | null,
  outputs: ListedOutput[],
): Refusal | null {
  if (opened.problem.onHold)
    return new Refusal(409, 'on-hold', say('The problem is on hold, so no attempt can start for now.'));
  if (left === 0)
    return new Refusal(
      409,
      'no-attempts-left',
      say('You have used the {attempts, plural, one {# attempt} other {# attempts}} allowed.', {
        attempts: rules.mostAttempts ?? 0,
      }),
    );
  const passed = new Set(outputs.filter(({ verdict }) => verdict === 'accepted').map(({ testCaseId }) => testCaseId));
  const unpassed = opened.revision.testSet.find(({ kind, testCaseId }) => kind === 'sample' && !passed.has(testCaseId));
  if (!rules.sampleFirst || !unpassed) return null;
  return new Refusal(
    409,
    'sample-first',
    say('Upload a right output for the sample "{test}" first.', { test: unpassed.name }),
  );
}

/** Null for a problem that is not timed. */
export function attemptState(app: App, opened: OpenedProblem, at: number): AttemptState | null {
  if (!opened.timed) return null;
  const { rules } = opened.timed;
  const outputs = [...ownOutputs(app, opened).values()].flat();
  const attempts = attemptsAt(app, opened);
  const byAttempt = groupedBy(outputs, ({ attemptId, kind }) => (kind === 'secret' ? attemptId : null));
  const secretOutputsOf = ({ id }: Attempt): ListedOutput[] => byAttempt.get(id) ?? [];
  const used = attempts.filter((attempt) => isUsedUp(attempt, secretOutputsOf(attempt)));
  const left = rules.mostAttempts === null ? null : Math.max(0, rules.mostAttempts - used.length);
  const latest = attempts.at(-1);
  const status = latest ? statusOf(app, opened, latest, secretOutputsOf(latest), at) : 'none';
  return {
    rules,
    status,
    isDone: status === 'solved' && !ruleOf(opened.contest).scoresTestCases,
    expiresAt: latest?.expiresAt ?? null,
    left,
    barrier: barrierTo(opened, rules, left, outputs),
    pending: latest ? secretOutputsOf(latest).filter(({ verdict, isWithheld }) => !verdict && !isWithheld) : [],
  };
}

export interface RunningAttempt {
  problem: ContestProblem;
  expiresAt: number;
}

/** A contestant's attempts whose timers are running. */
export function runningAttempts(app: App, contest: Contest, contestant: Contestant, user: User): RunningAttempt[] {
  const timed = problemsOf(app, contest).filter(({ id }) => attemptRulesOf(app, contest, id));
  if (timed.length === 0 || phaseOf(app, contest) !== 'running' || contestBarrier(app, contest, user, contestant))
    return [];
  const now = app.clock();
  const sql = 'SELECT problem_id FROM attempts WHERE contestant_id = ? AND expires_at > ?';
  const unexpired = app.db.column<number>(sql, contestant.id, now);
  return timed
    .filter(({ id }) => unexpired.includes(id) && !isClosedIn(app, contest, id))
    .filter((problem) => !lockOn(app, contest, user, contestant, problem))
    .flatMap((problem) => {
      const state = attemptState(app, openProblem(app, { user, contest: contest.slug, problem: problem.slug }), now);
      return state?.status === 'open' && state.expiresAt ? { problem, expiresAt: state.expiresAt } : [];
    });
}

const WHY_CLOSED: Record<Exclude<AttemptState['status'], 'open'>, Text> = {
  none: say('Start an attempt first.'),
  solved: say('This attempt has solved the problem already.'),
  failed: say('A wrong answer has ended this attempt.'),
  expired: say("This attempt's time ran out before the upload was complete."),
  'given-back': say('This attempt was given back.'),
};

/** Secret outputs are taken only in an open attempt, and one at a time for a test case, so that guesses cannot outrun verdicts. */
export function refuseOutsideAttempt(app: App, opened: OpenedProblem, testCaseIds: number[], at: number): void {
  const state = testCaseIds.length > 0 ? attemptState(app, opened, at) : null;
  if (!state) return;
  const status = attemptsAt(app, opened).at(-1)?.id === opened.timed?.latest?.id ? state.status : 'failed';
  const again = state.left === 0 || status === 'none' || status === 'solved' ? '' : say('Start another.');
  if (status !== 'open') throw new Refusal(409, 'no-attempt', joined([WHY_CLOSED[status], again]));
  const sent = new Set(testCaseIds);
  const pending = new Set(state.pending.map(({ testCaseId }) => testCaseId));
  const awaited = opened.revision.testSet.find(({ testCaseId }) => sent.has(testCaseId) && pending.has(testCaseId));
  if (awaited)
    throw new Refusal(
      409,
      'verdict-pending',
      say('Wait for the verdict on your last output for {test}.', { test: awaited.name }),
    );
}

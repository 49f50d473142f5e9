import { conflict } from '../../base/refusal.ts';
import type { Call } from '../../web/http/route.ts';
import { enter } from '../contests/contestants.ts';
import { deadlineOf } from '../contests/schedule.ts';
import { topUpSoon } from '../inputs/keep-pools-full.ts';
import { personalTestCases } from '../inputs/personal-tests.ts';
import { submissionBarrier } from './admission.ts';
import { attemptState } from './attempt-state.ts';
import { giveSpares, hasSpare, onceInputsAreReady, whyWaiting } from './give-inputs.ts';
import { openProblem } from './opened-problem.ts';

/** The timer starts in the transaction that hands out the inputs. While an attempt is open, this changes nothing. */
export function startAttempt(call: Call): Promise<void> {
  const { app } = call;
  const start = (): void => {
    const now = app.clock();
    const opened = openProblem(call);
    const state = attemptState(app, opened, now);
    const barrier = submissionBarrier(app, opened, now);
    if (barrier) throw barrier;
    if (!state) throw conflict('This problem has no timed attempts. Download its inputs and upload at any time.');
    if (state.status === 'open') return;
    if (state.status === 'solved' && opened.contest.rule === 'icpc')
      throw conflict('You have solved this problem already.');
    if (state.barrier) throw state.barrier;

    const personal = personalTestCases(opened.revision);
    const lacking = personal.filter((testCase) => !hasSpare(app, opened, testCase));
    if (lacking.length > 0) {
      topUpSoon(app, opened.contestId);
      throw whyWaiting(app, opened, lacking);
    }
    enter(app, opened.contest, opened.user);
    const expiresAt = Math.min(now + state.rules.seconds * 1000, deadlineOf(opened.contest, opened.contestant));
    const id = app.db.insert(
      'INSERT INTO attempts (contest_id, user_id, problem_id, started_at, expires_at) VALUES (?, ?, ?, ?, ?)',
      opened.contestId,
      opened.userId,
      opened.problemId,
      now,
      expiresAt,
    );
    giveSpares(app, opened, personal, id);
  };
  return onceInputsAreReady(call, () => app.db.sharedTransaction(start));
}

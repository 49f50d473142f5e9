import { conflict } from '../../base/refusal.ts';
import type { Call } from '../../web/http/route.ts';
import { enter } from '../contests/contestants.ts';
import { deadlineOf } from '../contests/schedule.ts';
import { topUpSoon } from '../inputs/keep-pools-full.ts';
import { personalTestCases } from '../inputs/personal-tests.ts';
import { submissionBarrier } from './admission.ts';
import { attemptState } from './attempt-state.ts';
import { giveSpares, hasSpare, onceInputsAreReady, whyWaiting } from './give-inputs.ts';
import { takeSeat } from './seat.ts';

/** The timer starts in the transaction that hands out the inputs. While an attempt is open, this changes nothing. */
export function startAttempt(call: Call): Promise<void> {
  const { judge } = call;
  const start = (): void => {
    const now = judge.clock();
    const seat = takeSeat(call);
    const state = attemptState(judge, seat, now);
    const barrier = submissionBarrier(judge, seat, now);
    if (barrier) throw barrier;
    if (!state) throw conflict('This problem has no timed attempts. Download its inputs and upload at any time.');
    if (state.status === 'open') return;
    if (state.status === 'solved' && seat.contest.rule === 'icpc')
      throw conflict('You have solved this problem already.');
    if (state.barrier) throw state.barrier;

    const personal = personalTestCases(seat.revision);
    const lacking = personal.filter((testCase) => !hasSpare(judge, seat, testCase));
    if (lacking.length > 0) {
      topUpSoon(judge, seat.contestId);
      throw whyWaiting(judge, seat, lacking);
    }
    enter(judge, seat.contest, seat.user);
    const expiresAt = Math.min(now + state.rules.seconds * 1000, deadlineOf(seat.contest, seat.contestant));
    const id = judge.db.insert(
      'INSERT INTO attempts (contest_id, user_id, problem_id, started_at, expires_at) VALUES (?, ?, ?, ?, ?)',
      seat.contestId,
      seat.userId,
      seat.problemId,
      now,
      expiresAt,
    );
    giveSpares(judge, seat, personal, id);
  };
  return onceInputsAreReady(call, () => judge.db.sharedTransaction(start));
}

import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import { conflict } from '../../base/refusal.ts';
import { endOfAttempt } from '../contests/attempts.ts';
import { enter } from '../contests/contestants.ts';
import { topUpSoon } from '../inputs/keep-pools-full.ts';
import { submissionBarrier } from './admission.ts';
import { attemptState } from './attempt-state.ts';
import { giveSpares, hasSpare, onceInputsAreReady, whyWaiting } from './give-inputs.ts';
import { openProblem, type WantedProblem } from './opened-problem.ts';

/** The timer starts in the transaction that hands out the inputs. While an attempt is open, this changes nothing. */
export function startAttempt(app: App, wanted: WantedProblem, client: Client): Promise<void> {
  const start = (): void => {
    const now = app.clock();
    const opened = openProblem(app, wanted);
    const state = attemptState(app, opened, now);
    const barrier = submissionBarrier(app, opened, now);
    if (barrier) throw barrier;
    if (!state) throw conflict(say('This problem has no timed attempts. Download its inputs and upload at any time.'));
    if (state.status === 'open') return;
    if (state.isDone) throw conflict(say('You have solved this problem already.'));
    if (state.barrier) throw state.barrier;

    const personal = opened.revision.testSet.filter(({ testCaseId }) => opened.pools.has(testCaseId));
    const lacking = personal.filter((testCase) => !hasSpare(app, opened, testCase));
    if (lacking.length > 0) {
      topUpSoon(app, opened.contestId);
      throw whyWaiting(app, opened, lacking);
    }
    const id = app.db.insert(
      'INSERT INTO attempts (contest_id, contestant_id, problem_id, started_at, expires_at) VALUES (?, ?, ?, ?, ?)',
      opened.contestId,
      enter(app, opened.contest, opened.user),
      opened.problemId,
      now,
      endOfAttempt(opened.window, now, state.rules.seconds),
    );
    giveSpares(app, opened, personal, id);
  };
  return onceInputsAreReady(client, () => app.db.sharedTransaction(start));
}

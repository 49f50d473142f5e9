import { setTimeout as sleep } from 'node:timers/promises';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import { Refusal } from '../../base/refusal.ts';
import { enter } from '../contests/contestants.ts';
import { topUpSoon } from '../inputs/keep-pools-full.ts';
import { inputsGiven } from '../inputs/personal-tests.ts';
import { poolOf } from '../inputs/pools.ts';
import type { TestCase } from '../problems/versions.ts';
import { hasOwnInput, inputFor } from './input-for.ts';
import { type OpenedProblem, openProblem, type WantedProblem } from './opened-problem.ts';

const MAX_WAIT_MS = 20_000;
const LOOK_EVERY_MS = 200;

const A_SPARE = "SELECT id FROM personal_inputs WHERE contest_id = ? AND test_case_id = ? AND state = 'spare' LIMIT 1";

const poolFor = ({ pools }: OpenedProblem, { testCaseId }: TestCase): number => pools.get(testCaseId) ?? testCaseId;

export function hasSpare({ db }: App, opened: OpenedProblem, testCase: TestCase): boolean {
  return db.exists(A_SPARE, opened.contestId, poolFor(opened, testCase));
}

/** Gives the contestant a spare for each of these test cases that has one. Call it in a transaction. */
export function giveSpares(app: App, opened: OpenedProblem, testCases: TestCase[], attemptId: number | null): void {
  const contestantId = enter(app, opened.contest, opened.user);
  const had = inputsGiven(app, { ...opened, contestantId }, attemptId);
  for (const testCaseId of testCases.map((testCase) => poolFor(opened, testCase)).filter((id) => !had.has(id))) {
    app.db.run(
      `UPDATE personal_inputs SET state = 'given', contestant_id = ?, attempt_id = ? WHERE id = (${A_SPARE})`,
      contestantId,
      attemptId,
      opened.contestId,
      testCaseId,
    );
  }
  topUpSoon(app, opened.contestId);
}

/** The test cases for which a contestant is owed an input of their own just now. In a timed problem, those are ones added during an attempt. */
export function inputsOwed(app: App, opened: OpenedProblem): TestCase[] {
  const isBetweenAttempts = opened.timed && app.clock() >= (opened.timed.latest?.expiresAt ?? 0);
  if (isBetweenAttempts || !opened.contest.personalInputs) return [];
  return opened.revision.testSet.filter(
    (testCase) => hasOwnInput(app, opened, testCase) && !opened.given.has(testCase.testCaseId),
  );
}

/** Opens the problem, and hands out whatever personal inputs are ready. */
export async function openWithInputs(app: App, wanted: WantedProblem): Promise<OpenedProblem> {
  const opened = openProblem(app, wanted);
  const owed = inputsOwed(app, opened);
  if (owed.length === 0 || wanted.isOnlyLooking) return opened;
  if (!owed.some((testCase) => hasSpare(app, opened, testCase))) {
    topUpSoon(app, opened.contestId);
    return opened;
  }
  await app.db.sharedTransaction(() => giveSpares(app, opened, owed, opened.timed?.latest?.id ?? null));
  return openProblem(app, wanted);
}

export function whyWaiting(app: App, opened: OpenedProblem, lacking: TestCase[]): Refusal {
  const isStopped = lacking.some(
    (testCase) => poolOf(app, opened.contest, opened.problemId, poolFor(opened, testCase)).stopped,
  );
  const message = isStopped
    ? say('Your input cannot be made, because of a fault in the problem. The admins have been told.')
    : say(
        'Everybody gets an input of their own, and yours is still being made and solved. It usually takes a few seconds.',
      );
  return new Refusal(503, isStopped ? 'input-failed' : 'input-not-ready', message).retryAfter(isStopped ? 60 : 2);
}

/** Tries again for a while as long as the only trouble is that an input is not ready. */
export async function onceInputsAreReady<Result>(client: Client, attempt: () => Promise<Result>): Promise<Result> {
  for (const giveUpAt = performance.now() + MAX_WAIT_MS; ; await sleep(LOOK_EVERY_MS)) {
    try {
      return await attempt();
    } catch (error) {
      const isPassing = error instanceof Refusal && error.code === 'input-not-ready';
      if (!isPassing || client.closed || performance.now() > giveUpAt) throw error;
    }
  }
}

/** The contestant's input, or a refusal that says why they have none. */
export function requireInput(app: App, opened: OpenedProblem, testCase: TestCase): BlobRef {
  const input = inputFor(app, opened, testCase);
  if (input) return input;
  if (inputsOwed(app, opened).includes(testCase)) throw whyWaiting(app, opened, [testCase]);
  throw new Refusal(409, 'no-attempt', say('Start an attempt to get the input of {test}.', { test: testCase.name }));
}

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { Judge } from '../../base/judge.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import { answerFor } from '../../domain/problems/answers.ts';
import { findTestCase } from '../../domain/problems/revisions.ts';
import type { TestCase } from '../../domain/problems/versions.ts';
import { inputsOwed, onceInputsAreReady, takeSeatAndInputs, whyWaiting } from '../../domain/submissions/give-inputs.ts';
import { inputFor } from '../../domain/submissions/input-for.ts';
import type { Seat } from '../../domain/submissions/seat.ts';
import type { Call } from '../http/route.ts';
import { sendBlob, sendZip } from '../http/send-files.ts';

export function maySeeAnswer(judge: Judge, { contest }: Seat, { kind }: TestCase): boolean {
  return kind === 'sample' || (contest.answersPublished === 1 && phaseOf(judge, contest) === 'over');
}

/** The contestant's input, or a refusal that says why they have none. */
function requireInput(judge: Judge, seat: Seat, testCase: TestCase): BlobRef {
  const input = inputFor(judge, seat, testCase);
  if (input) return input;
  if (inputsOwed(judge, seat).includes(testCase)) throw whyWaiting(judge, seat, [testCase]);
  throw new Refusal(409, 'no-attempt', `Start an attempt to get the input of ${testCase.name}.`);
}

function namedInput(call: Call): Promise<{ seat: Seat; testCase: TestCase; input: BlobRef }> {
  return onceInputsAreReady(call, async () => {
    const seat = await takeSeatAndInputs(call);
    const testCase = findTestCase(seat.revision, call.param('test')) ?? notFound('test case');
    return { seat, testCase, input: requireInput(call.judge, seat, testCase) };
  });
}

export async function sendInput(call: Call): Promise<void> {
  const { testCase, input } = await namedInput(call);
  await sendBlob(call, input.hash, `${testCase.name}.in`, 'save');
}

export async function sendAnswer(call: Call): Promise<void> {
  const { seat, testCase, input } = await namedInput(call);
  if (!maySeeAnswer(call.judge, seat, testCase)) throw new Refusal(403, 'secret', "This test case's answer is secret.");
  const answer = answerFor(call.judge, seat.revision.rules, testCase, input.hash) ?? notFound('answer');
  await sendBlob(call, answer.hash, `${testCase.name}.ans`, 'save');
}

/** Outside an attempt, a timed problem has only its samples to give. */
export async function sendAllInputs(call: Call): Promise<void> {
  const { judge, param } = call;
  const entries = await onceInputsAreReady(call, async () => {
    const seat = await takeSeatAndInputs(call);
    const testCases = seat.revision.testSet.filter((testCase) => !seat.timed || inputFor(judge, seat, testCase));
    return testCases.map((testCase) => [`${testCase.name}.in`, requireInput(judge, seat, testCase)] as const);
  });
  await sendZip(call, `${param('problem')}-inputs.zip`, new Map(entries));
}

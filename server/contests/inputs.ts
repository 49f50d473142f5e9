import type { BlobRef } from '../../worker/blobs/blobs.ts';
import type { Call } from '../http/route.ts';
import { sendBlob, sendZip } from '../http/send-files.ts';
import type { Judge } from '../judge.ts';
import { answerFor } from '../problems/answers.ts';
import { findTestCase } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import { notFound, Refusal } from '../refusal.ts';
import { type Seat, takeSeat } from './access.ts';
import { phaseOf } from './schedule.ts';

/** The one place that says which input a contestant has for a test case. */
export function inputFor(_judge: Judge, _seat: Seat, testCase: TestCase): BlobRef {
  return testCase.input;
}

export function maySeeAnswer(judge: Judge, { contest }: Seat, { kind }: TestCase): boolean {
  return kind === 'sample' || (contest.answersPublished === 1 && phaseOf(judge, contest) === 'over');
}

function namedTestCase(call: Call): { seat: Seat; testCase: TestCase } {
  const seat = takeSeat(call);
  return { seat, testCase: findTestCase(seat.revision, call.param('test')) ?? notFound('test case') };
}

export function sendInput(call: Call): Promise<void> {
  const { seat, testCase } = namedTestCase(call);
  return sendBlob(call, inputFor(call.judge, seat, testCase).hash, `${testCase.name}.in`, 'save');
}

export function sendAnswer(call: Call): Promise<void> {
  const { judge } = call;
  const { seat, testCase } = namedTestCase(call);
  if (!maySeeAnswer(judge, seat, testCase)) throw new Refusal(403, 'secret', "This test case's answer is secret.");
  const answer = answerFor(judge, seat.revision.rules, testCase, inputFor(judge, seat, testCase).hash);
  return sendBlob(call, (answer ?? notFound('answer')).hash, `${testCase.name}.ans`, 'save');
}

export function sendAllInputs(call: Call): Promise<void> {
  const seat = takeSeat(call);
  const entries = seat.revision.testSet.map((test) => [`${test.name}.in`, inputFor(call.judge, seat, test)] as const);
  return sendZip(call, `${seat.problem.slug}-inputs.zip`, new Map(entries));
}

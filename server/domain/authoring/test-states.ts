import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { Judge } from '../../base/judge.ts';
import { notFound } from '../../base/refusal.ts';
import { answerFor } from '../problems/answers.ts';
import type { Problem } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';
import { inListOrder } from '../problems/test-names.ts';
import { draftsOf, type TestCase, type Version } from '../problems/versions.ts';

/** A test case as its admin sees it: the draft if there is one, else what contestants have. */
export interface TestState extends Version {
  live: TestCase | null;
  answer: BlobRef | null;
}

export function testStates(judge: Judge, problem: Problem): TestState[] {
  const { rules, testSet } = revisionById(judge, problem.revisionId);
  const states = new Map<number, TestState>();
  for (const live of testSet) {
    states.set(live.testCaseId, { ...live, live, answer: answerFor(judge, rules, live, live.input.hash) });
  }
  for (const draft of draftsOf(judge, problem.id)) {
    // A ready draft is waiting for the others, so it cannot be downloaded yet.
    const state = draft.state === 'failed' ? 'failed' : 'preparing';
    states.set(draft.testCaseId, { ...draft, state, live: states.get(draft.testCaseId)?.live ?? null, answer: null });
  }
  return [...states.values()].sort(inListOrder);
}

export function testStateNamed(judge: Judge, problem: Problem, name: string): TestState {
  return (
    testStates(judge, problem).find((test) => test.name.toLowerCase() === name.toLowerCase()) ?? notFound('test case')
  );
}

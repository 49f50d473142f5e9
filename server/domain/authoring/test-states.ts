import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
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

export function testStates(app: App, problem: Problem): TestState[] {
  const { rules, testSet } = revisionById(app, problem.revisionId);
  const states = new Map<number, TestState>();
  for (const live of testSet) {
    states.set(live.testCaseId, { ...live, live, answer: answerFor(app, rules, live, live.input.hash) });
  }
  for (const draft of draftsOf(app, problem.id)) {
    // A ready draft is waiting for the others, so it cannot be downloaded yet.
    const state = draft.state === 'failed' ? 'failed' : 'preparing';
    states.set(draft.testCaseId, { ...draft, state, live: states.get(draft.testCaseId)?.live ?? null, answer: null });
  }
  return [...states.values()].sort(inListOrder);
}

export function testStateNamed(app: App, problem: Problem, name: string): TestState {
  return (
    testStates(app, problem).find((test) => test.name.toLowerCase() === name.toLowerCase()) ?? notFound('test case')
  );
}

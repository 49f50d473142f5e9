import { isDeepStrictEqual } from 'node:util';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import { notFound } from '../../base/refusal.ts';
import { answerFor } from '../problems/answers.ts';
import type { ProblemRules, TestCaseContent } from '../problems/model.ts';
import { inListOrder } from '../problems/test-names.ts';
import { type TestCase, unpublishedVersions, type Version } from '../problems/versions.ts';
import { liveRevision, openDraft } from './drafts.ts';

/** A test case as its setter last left it. */
export interface TestState extends Version {
  /** What contestants have. */
  live: TestCase | null;
  /** What the draft does to it. */
  change: 'added' | 'changed' | 'removed' | null;
}

/** A supplied answer that a solver has overruled is gone for every later edit. */
export const asItCounts = ({ solverOverrules }: ProblemRules, testCase: TestCase): TestCase =>
  solverOverrules ? { ...testCase, suppliedAnswer: null } : testCase;

export function testStates(app: App, problemId: number): TestState[] {
  const { rules, testSet } = liveRevision(app, problemId);
  const waits = openDraft(app, problemId)?.mode === 'kept';
  const leaving = new Set(
    app.db.column<number>('SELECT id FROM test_cases WHERE problem_id = ? AND leaving', problemId),
  );
  const states = new Map<number, TestState>();
  for (const testCase of testSet) {
    const live = asItCounts(rules, testCase);
    // A revision is cached from when it was sealed, while its versions were still in the draft.
    states.set(live.testCaseId, { live, change: null, ...live, inDraft: 0 });
  }
  for (const version of unpublishedVersions(app, problemId).sort((a, b) => a.inDraft - b.inDraft)) {
    const live = states.get(version.testCaseId)?.live ?? null;
    const change = version.inDraft ? (live ? 'changed' : 'added') : null;
    // Where nobody is to apply it, ready means that contestants have it.
    const state = version.state === 'ready' && !waits ? 'preparing' : version.state;
    states.set(version.testCaseId, { live, change, ...version, state });
  }
  for (const state of states.values()) if (leaving.has(state.testCaseId)) state.change = 'removed';
  return [...states.values()].sort(inListOrder);
}

/** A test case that is being removed, or that only ever failed, gives up its name. */
export const holdsItsName = ({ change, state, live }: TestState): boolean =>
  change !== 'removed' && (state !== 'failed' || live !== null);

export function testStateNamed(app: App, problemId: number, name: string): TestState {
  const wanted = name.toLowerCase();
  return testStates(app, problemId).find((test) => test.name.toLowerCase() === wanted) ?? notFound('test case');
}

/** `rules` are the draft's. Null until it is known. */
export function answerInDraft(app: App, rules: ProblemRules, test: TestState): BlobRef | null {
  return test.state === 'ready' && test.input ? answerFor(app, rules, test, test.input.hash) : null;
}

/** The answer that outputs are judged against now. */
export function liveAnswer(app: App, { problemId, live }: TestState): BlobRef | null {
  return live && answerFor(app, liveRevision(app, problemId).rules, live, live.input.hash);
}

export const isSameContent = (a: TestCaseContent, b: TestCaseContent): boolean =>
  isDeepStrictEqual(
    ...([a, b].map(({ kind, input, suppliedAnswer, recipe, settings }) => [
      [kind, input?.hash, suppliedAnswer?.hash],
      [recipe, settings],
    ]) as [unknown, unknown]),
  );

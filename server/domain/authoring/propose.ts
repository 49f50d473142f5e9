import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { hasSubmissions } from '../judging/rejudges.ts';
import { changedParts } from '../problems/compare-revisions.ts';
import type { ProblemRules } from '../problems/model.ts';
import { type Draft, type DraftMode, liveRevision, rulesInDraft } from '../rejudging/drafts.ts';
import { editDraft, type TestEdit } from '../rejudging/edit-draft.ts';
import { answerInDraft, holdsItsName, type TestState, testStates } from '../rejudging/test-states.ts';

const MAX_TEST_CASES = 10_000;

/** Adds all of the test cases or none. One that has only ever failed is replaced by its corrected file. */
export function addTestCases(
  app: App,
  problemId: number,
  mode: DraftMode,
  tests: Omit<TestEdit, 'testCaseId'>[],
): void {
  const present = new Map(testStates(app, problemId).map((test) => [test.name.toLowerCase(), test]));
  const names = new Set<string>();
  const put = tests.map(({ content, note }) => {
    const name = content.name.toLowerCase();
    const same = present.get(name);
    if ((same && holdsItsName(same)) || names.has(name)) {
      throw conflict(`There is a test case called ${content.name} already. Edit it, or choose another name.`).at(
        'name',
      );
    }
    names.add(name);
    return { testCaseId: same?.testCaseId ?? null, content, note };
  });
  if (new Set([...present.keys(), ...names]).size > MAX_TEST_CASES) {
    throw invalid(`A problem is limited to ${MAX_TEST_CASES} test cases.`);
  }
  editDraft(app, problemId, mode, { put });
}

const asEdit = (test: TestState, suppliedAnswer: BlobRef | null): TestEdit => ({
  testCaseId: test.testCaseId,
  content: { ...test, suppliedAnswer },
  note: '',
});

/** New programs give test cases that never worked another try. Taking a validator away does not: it had found them invalid. */
export function proposeRules(app: App, problemId: number, mode: DraftMode, rules: ProblemRules): void {
  const before = rulesInDraft(app, problemId);
  const tests = testStates(app, problemId);
  const failed = tests.filter(({ state, live, change }) => state === 'failed' && !live && !change);
  const retried = rules.validators.length < before.validators.length ? [] : failed;
  // Without the solver that overruled them, the old supplied answers would count again.
  const overruled =
    before.solverOverrules && !rules.solverOverrules
      ? tests.filter(({ live, change }) => live && change !== 'removed')
      : [];
  const put = [
    ...retried.map((test) => asEdit(test, test.suppliedAnswer)),
    ...overruled.map((test) => asEdit(test, answerInDraft(app, before, test))),
  ];
  // Test cases that had failed must not reach contestants unseen, on the back of another program.
  const mustWait = put.length > 0 && hasSubmissions(app, problemId);
  editDraft(app, problemId, mustWait ? 'kept' : mode, { rules, put });
}

/** A new solver may fail only because the supplied answers came from the old, wrong one. */
export function mayOverrule(app: App, { problemId, rules }: Draft): boolean {
  const isNew = rules?.solver && changedParts(liveRevision(app, problemId).rules, rules).includes('solver');
  return Boolean(isNew) && !rules?.solverOverrules && testStates(app, problemId).some((test) => test.suppliedAnswer);
}

/** Puts the draft's solver's answers in place of the supplied ones. */
export function overruleAnswers(app: App, draft: Draft): void {
  if (!draft.rules || !mayOverrule(app, draft))
    throw conflict('The draft has no new solver whose answers could be used.');
  const edited = testStates(app, draft.problemId).filter(({ inDraft, suppliedAnswer }) => inDraft && suppliedAnswer);
  const put = edited.map((test) => asEdit(test, null));
  editDraft(app, draft.problemId, 'kept', { rules: { ...draft.rules, solverOverrules: true }, put });
}

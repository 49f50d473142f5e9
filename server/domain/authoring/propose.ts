import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { hasSubmissions } from '../judging/rejudges.ts';
import { changedParts, rulesJudgeAlike } from '../problems/compare-revisions.ts';
import type { ProblemRules } from '../problems/model.ts';
import { findTestCase } from '../problems/revisions.ts';
import type { Draft, DraftMode } from '../rejudging/drafts.ts';
import { liveRevision, openDraft, rulesInDraft } from '../rejudging/drafts.ts';
import type { Edits, TestEdit } from '../rejudging/edit-draft.ts';
import { editDraft } from '../rejudging/edit-draft.ts';
import type { TestState } from '../rejudging/test-states.ts';
import { answerInDraft, testStates } from '../rejudging/test-states.ts';

const MOST_TEST_CASES = 10_000;

/** Where an edit comes from. `keep` is from a caller of the API who wants the draft to stay open. */
export type Source = 'page' | 'api' | 'keep';

/** Whether it gives a test case another answer to the same input, or other points. */
function corrects(tests: TestState[], { testCaseId, content }: TestEdit): boolean {
  const test = tests.find((one) => one.testCaseId === testCaseId);
  if (!test?.live) return false;
  const before = test.inDraft ? test : test.live;
  const { group, maxScore, target } = content.settings;
  const isSameAnswer = before.suppliedAnswer?.hash === content.suppliedAnswer?.hash;
  return (
    (group === before.settings.group && maxScore !== before.settings.maxScore) ||
    target !== before.settings.target ||
    (content.input?.hash === before.input?.hash && !isSameAnswer)
  );
}

/** Scripts rely on which calls of the API take effect by themselves, and on those never getting caught in somebody's draft. */
function modeForApi(app: App, problemId: number, { rules, put = [] }: Edits): DraftMode {
  const live = liveRevision(app, problemId);
  const isCorrection = !rules && put.some((edit) => corrects(testStates(app, problemId), edit));
  if (!isCorrection && (openDraft(app, problemId)?.mode ?? 'direct') !== 'direct') {
    throw conflict('This problem has a draft open. Apply or discard it first, or add to it with ?draft=keep.');
  }
  if (!hasSubmissions(app, problemId)) return 'direct';
  if (!isCorrection && (!rules || (rulesJudgeAlike(live.rules, rules) && put.length === 0))) return 'direct';
  // Discarding this must not take along what was promised to count.
  if (openDraft(app, problemId)?.mode === 'direct')
    throw conflict('Test cases are being prepared. Try again when they are done.');
  return 'kept';
}

function modeForPage(app: App, problemId: number, { rules, remove, undo, put = [] }: Edits): DraftMode {
  const live = liveRevision(app, problemId);
  // Test cases that had failed must not reach contestants unseen, on the back of another program.
  if (rules && put.length > 0 && hasSubmissions(app, problemId)) return 'kept';
  const onlyAdds = !rules && !remove && put.every(({ content }) => !findTestCase(live, content.name));
  return undo || onlyAdds ? 'direct' : 'single';
}

export function propose(app: App, problemId: number, source: Source, edits: Edits): void {
  const modeFor = { page: modeForPage, api: modeForApi, keep: (): DraftMode => 'kept' }[source];
  editDraft(app, problemId, modeFor(app, problemId, edits), edits);
}

/** Adds them all or none. One that only ever failed is replaced, so that sending the corrected file is all it takes. */
export function addTestCases(app: App, problemId: number, source: Source, tests: Omit<TestEdit, 'testCaseId'>[]): void {
  const present = new Map(testStates(app, problemId).map((test) => [test.name.toLowerCase(), test]));
  const names = new Set<string>();
  const put = tests.map(({ content, note }) => {
    const name = content.name.toLowerCase();
    const same = present.get(name);
    const isFree = !same || same.change === 'removed' || (same.state === 'failed' && !same.live);
    if (!isFree || names.has(name)) {
      throw conflict(`There is a test case called ${content.name} already. Edit it, or choose another name.`).at(
        'name',
      );
    }
    names.add(name);
    return { testCaseId: same?.testCaseId ?? null, content, note };
  });
  if (new Set([...present.keys(), ...names]).size > MOST_TEST_CASES) {
    throw invalid(`A problem is limited to ${MOST_TEST_CASES} test cases.`);
  }
  propose(app, problemId, source, { put });
}

const asEdit = (test: TestState, suppliedAnswer: BlobRef | null): TestEdit => ({
  testCaseId: test.testCaseId,
  content: { ...test, suppliedAnswer },
  note: '',
});

/** New programs give test cases that never worked another try. Taking a validator away does not: it had found them invalid. */
export function proposeRules(app: App, problemId: number, source: Source, rules: ProblemRules): void {
  const [before, tests] = [rulesInDraft(app, problemId), testStates(app, problemId)];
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
  propose(app, problemId, source, { rules, put });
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

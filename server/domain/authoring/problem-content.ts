import type { App } from '../../base/app.ts';
import { answerFor } from '../problems/answers.ts';
import { classificationOf } from '../problems/classification.ts';
import type { ProblemContent } from '../problems/model.ts';
import { originOf, type Problem, statementOf } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';
import { draftInWords } from '../rejudging/describe-draft.ts';
import { openDraft } from '../rejudging/drafts.ts';
import { type TestState, testStates } from '../rejudging/test-states.ts';

export const unfinishedTests = (app: App, problemId: number): TestState[] =>
  testStates(app, problemId).filter(({ state }) => state !== 'ready');

/** What an export lacks of the problem as its setter sees it; empty if nothing. */
export function leftOutOfExport(app: App, problemId: number): string {
  const failed = unfinishedTests(app, problemId).filter(({ change }) => !change);
  const draft = openDraft(app, problemId);
  const edits = draft && draftInWords(app, draft);
  const parts = [
    failed.length > 0 &&
      `what has failed: ${failed.map(({ name, live }) => (live ? `an edit of ${name}` : name)).join(', ')}.`,
    edits && `the draft, which does not count yet. ${edits}.`,
  ];
  return parts.flatMap((part) => (part ? `The export leaves out ${part}` : [])).join('\n');
}

/** A stored problem as a package would hold it: each test case with the answer that it is judged by. */
export function contentOf(
  app: App,
  problem: Problem,
  { rules, testSet } = revisionById(app, problem.revisionId),
): ProblemContent {
  const { level, topics } = classificationOf(app, problem);
  return {
    title: problem.title,
    titles: problem.titles,
    example: problem.example === 1,
    level: level ?? undefined,
    topics: topics.length > 0 ? topics : undefined,
    statement: statementOf(app, problem),
    origin: originOf(app, problem),
    rules: { ...rules, solverOverrules: false },
    testCases: testSet.map((testCase) => {
      const { name, kind, input, recipe, settings } = testCase;
      return { name, kind, input, recipe, settings, suppliedAnswer: answerFor(app, rules, testCase, input.hash) };
    }),
  };
}

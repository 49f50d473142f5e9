import type { App } from '../../base/app.ts';
import { answerFor } from '../problems/answers.ts';
import type { ProblemContent } from '../problems/model.ts';
import { originOf, type Problem, statementOf } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';

/** A stored problem as a package would hold it: each test case with the answer that it is judged by. */
export function contentOf(app: App, problem: Problem): ProblemContent {
  const { rules, testSet } = revisionById(app, problem.revisionId);
  return {
    title: problem.title,
    example: problem.example === 1,
    statement: statementOf(app, problem),
    origin: originOf(app, problem),
    rules: { ...rules, solverOverrules: false },
    testCases: testSet.map((testCase) => {
      const { name, kind, input, recipe, settings } = testCase;
      return { name, kind, input, recipe, settings, suppliedAnswer: answerFor(app, rules, testCase, input.hash) };
    }),
  };
}

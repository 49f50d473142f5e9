import type { App } from '../../base/app.ts';
import { isOver } from '../contests/schedule.ts';
import { inputNames } from '../problems/input-names.ts';
import { criteriaFor, type TestKind } from '../problems/model.ts';
import type { TestCase } from '../problems/versions.ts';
import { showsAnswer } from '../standings/mask.ts';
import type { ListedOutput } from '../standings/read-outputs.ts';
import { outputCap, ruleOf } from '../standings/rules.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { hasOwnInput, inputFor } from './input-for.ts';
import { type OpenedProblem, ownOutputs } from './opened-problem.ts';

/** A contestant's state on one test case. */
export interface TestRow {
  id: number;
  name: string;
  inputName: string;
  kind: TestKind;
  group: string;
  /** The test case earns points of its own. */
  isScored: boolean;
  /** The highest score in this contest. Null if there is no maximum. */
  maxScore: number | null;
  /** The target value, if points are measured against one. */
  target: number | null;
  /** The contestant's outputs, oldest first. */
  outputs: ListedOutput[];
  /** Null while the contestant has no input for this test case. */
  inputSize: number | null;
  personal: boolean;
  answerOpen: boolean;
  /** The test case is being played in a timed attempt, so `outputs` has only that attempt's. */
  isInAttempt: boolean;
  latest: ListedOutput | null;
  /** The input was edited after their latest output. */
  changed: boolean;
  /** How many more outputs will be judged; null where there is no cap. */
  remaining: number | null;
}

/** Rows for all test cases, or for `only` some, which is far less to read where a history is long. */
export function testRows(app: App, opened: OpenedProblem, only?: TestCase[]): TestRow[] {
  const { contest, revision, problem } = opened;
  const facts = testSetFacts(app, problem, contest);
  const sent = ownOutputs(
    app,
    opened,
    only?.map(({ testCaseId }) => testCaseId),
  );
  const isDone = isOver(app, contest, opened.contestant, problem);
  const rule = ruleOf(contest);
  const attemptInHand = opened.timed ? opened.timed.latest?.id : null;
  return (only ?? revision.testSet).map((testCase) => {
    const ever = sent.get(testCase.testCaseId) ?? [];
    // Nothing carries over into or out of an attempt.
    const outputs =
      isDone || testCase.kind === 'sample' ? ever : ever.filter(({ attemptId }) => attemptId === attemptInHand);
    const latest = outputs.at(-1) ?? null;
    const input = inputFor(app, opened, testCase);
    const cap = testCase.kind === 'secret' ? outputCap(contest, facts) : null;
    return {
      id: testCase.testCaseId,
      name: testCase.name,
      inputName: inputNames(revision).get(testCase.testCaseId) as string,
      outputs,
      kind: testCase.kind,
      group: testCase.settings.group,
      isScored: rule.scoresTestCases && testCase.kind === 'secret',
      maxScore: rule.worthOf(criteriaFor(revision.rules, testCase.settings), facts),
      target:
        (facts.objective === 'min' || rule.byValue) && rule.scoresTestCases && !rule.acrossField
          ? testCase.settings.target
          : null,
      inputSize: input?.size ?? null,
      personal: hasOwnInput(app, opened, testCase),
      answerOpen: showsAnswer(app, contest, problem, testCase.kind),
      isInAttempt: opened.timed !== null && !isDone,
      latest,
      changed: latest !== null && latest.inputHash !== input?.hash,
      remaining: cap ? Math.max(0, cap - allowanceUsed(ever, input?.hash)) : null,
    };
  });
}

/** Only the contestant sees this count, so it may depend on frozen verdicts. */
function allowanceUsed(outputs: ListedOutput[], input: string | undefined): number {
  const counted = outputs.filter(
    ({ inputHash, repeated, verdict }) =>
      inputHash === input && !repeated && verdict !== 'judge-error' && verdict !== 'presentation-error',
  );
  return new Set(counted.map(({ textDigest, submissionId }) => textDigest ?? submissionId)).size;
}

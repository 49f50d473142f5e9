import { beats, type Objective } from '../../../common/values.ts';
import { VERDICTS, type Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { counts } from '../../domain/standings/history.ts';
import type { OwnResults, OwnTest } from '../../domain/standings/own-results.ts';
import { type ListedOutput, type ShownOutput, withFeedback } from '../../domain/standings/read-outputs.ts';
import { testSetFacts } from '../../domain/standings/test-set-facts.ts';
import type { OpenedProblem } from '../../domain/submissions/opened-problem.ts';
import type { TestRow } from '../../domain/submissions/test-rows.ts';

export interface ShownTest extends TestRow {
  /** Null unless the test case earns points of its own. */
  own: OwnTest | null;
  /** The output that counts, or else the best of those that could have. */
  standing: ListedOutput | null;
  /** An output that counts was accepted. */
  solved: boolean;
  /** Only an unranked upload was accepted. */
  isSolvedInPractice: boolean;
}

export interface TestWithFeedback extends ShownTest {
  latest: ShownOutput | null;
}

function bestOf(outputs: ListedOutput[], objective: Objective): ListedOutput | null {
  const order = ({ verdict }: ListedOutput): number => VERDICTS.indexOf(verdict as Verdict);
  const isBetter = (a: ListedOutput, b: ListedOutput): boolean =>
    order(a) === order(b) ? beats(objective, a.value, b.value) : order(a) < order(b);
  return outputs.reduce<ListedOutput | null>((best, next) => (!best || isBetter(next, best) ? next : best), null);
}

/** Outputs that the contest's rule passes over must not look as if they counted, and practice is shown as such. */
export function shownTests(app: App, opened: OpenedProblem, rows: TestRow[], results: OwnResults): ShownTest[] {
  const facts = testSetFacts(app, opened.problem, opened.contest);
  return rows.map((row) => {
    const own = results.tests.get(row.id) ?? null;
    const counted = results.counted.get(row.id);
    const mayCount = (output: ListedOutput): boolean =>
      row.kind === 'sample' || row.isInAttempt ? counts(facts, output) : counted?.has(output.submissionId) === true;
    const candidates = row.outputs.filter((output) => output.verdict && mayCount(output));
    const best = bestOf(candidates, facts.objective);
    const practised = bestOf(
      row.outputs.filter(({ verdict, isRanked }) => verdict && !isRanked),
      facts.objective,
    );
    const standing = candidates.find(({ submissionId }) => submissionId === own?.submissionId) ?? best ?? practised;
    const solved = best?.verdict === 'accepted';
    return { own, standing, solved, isSolvedInPractice: !solved && practised?.verdict === 'accepted', ...row };
  });
}

/** Feedback is costly to read, so call this only for the test cases that a page lists. */
export function withLatestFeedback(
  app: App,
  { contest, viewer }: OpenedProblem,
  tests: ShownTest[],
): TestWithFeedback[] {
  const latest = withFeedback(
    app,
    contest,
    viewer,
    tests.flatMap((test) => test.latest ?? []),
  );
  const byTest = new Map(latest.map((output) => [output.testCaseId, output]));
  return tests.map((test) => ({ ...test, latest: byTest.get(test.id) ?? null }));
}

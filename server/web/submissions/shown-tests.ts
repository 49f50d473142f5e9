import { beats, type Objective } from '../../../common/values.ts';
import { isValid, VERDICTS, type Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { counts } from '../../domain/standings/history.ts';
import type { OwnResults, OwnTest } from '../../domain/standings/own-results.ts';
import { type ListedOutput, type ShownOutput, withFeedback } from '../../domain/standings/read-outputs.ts';
import { testSetFacts } from '../../domain/standings/test-set-facts.ts';
import type { OpenedProblem } from '../../domain/submissions/opened-problem.ts';
import type { TestRow } from '../../domain/submissions/test-rows.ts';

const MAX_CHARTS = 12;
const MAX_POINTS = 100;

export interface ShownTest extends TestRow {
  /** Null unless it earns points of its own. */
  own: OwnTest | null;
  /** The output that counts, or else the best of those that could have. */
  standing: ListedOutput | null;
  /** By an output that counts. */
  solved: boolean;
  /** By an upload that is not ranked, and by no other. */
  isSolvedInPractice: boolean;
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

/** For the few that a page lists, since feedback is costly to read. */
export function withLatestFeedback(
  app: App,
  { contest, viewer }: OpenedProblem,
  tests: ShownTest[],
): (ShownTest & { latest: ShownOutput | null })[] {
  const latest = withFeedback(
    app,
    contest,
    viewer,
    tests.flatMap((test) => test.latest ?? []),
  );
  const byTest = new Map(latest.map((output) => [output.testCaseId, output]));
  return tests.map((test) => ({ ...test, latest: byTest.get(test.id) ?? null }));
}

export interface ValueChart {
  name: string;
  from: number;
  until: number;
  lowest: number;
  highest: number;
  /** Each from 0 to 1. */
  points: { x: number; y: number }[];
}

/** For the test cases with two valid outputs or more, each on a scale of its own. */
export function valueCharts(tests: TestRow[]): ValueChart[] {
  const charts = tests.flatMap(({ name, outputs }) => {
    const valid = outputs.filter(({ isOpenEnded, verdict }) => isOpenEnded && isValid(verdict));
    const every = Math.ceil(valid.length / MAX_POINTS);
    const shown = valid.filter((_, index) => (valid.length - 1 - index) % every === 0);
    if (shown.length < 2) return [];
    const times = shown.map(({ submittedAt }) => submittedAt);
    const values = shown.map(({ value }) => value);
    const from = Math.min(...times);
    const until = Math.max(...times);
    const lowest = Math.min(...values);
    const highest = Math.max(...values);
    const points = shown.map(({ submittedAt, value }) => ({
      x: (submittedAt - from) / (until - from || 1),
      y: (value - lowest) / (highest - lowest || 1),
    }));
    return { name, from, until, lowest, highest, points };
  });
  return charts.slice(0, MAX_CHARTS);
}

import { isValid } from '../../../common/verdict.ts';
import type { OwnResults, OwnTest } from '../../domain/standings/own-results.ts';
import type { ShownOutput } from '../../domain/standings/read-outputs.ts';
import type { TestRow } from '../../domain/submissions/test-rows.ts';

const MOST_CHARTS = 12;
const MOST_POINTS = 100;

export interface ShownTest extends TestRow {
  /** Null unless it earns points of its own. */
  own: OwnTest | null;
  /** The output that counts, or else their best. */
  standing: ShownOutput | null;
}

export function shownTest(row: TestRow, results: OwnResults): ShownTest {
  const own = results.tests.get(row.id) ?? null;
  const counting = own?.submissionId
    ? row.outputs.find(({ submissionId }) => submissionId === own.submissionId)
    : undefined;
  // A valid output that the rule has passed over must not look as if it counted.
  const isPassedOver = own && !counting && row.best?.isOpenEnded && isValid(row.best.verdict) && row.best.isRanked;
  return { own, standing: counting ?? (isPassedOver ? null : row.best), ...row };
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
    const every = Math.ceil(valid.length / MOST_POINTS);
    const shown = valid.filter((_, index) => (valid.length - 1 - index) % every === 0);
    if (shown.length < 2) return [];
    const [times, values] = [shown.map(({ submittedAt }) => submittedAt), shown.map(({ value }) => value)];
    const [from, until, lowest, highest] = [
      Math.min(...times),
      Math.max(...times),
      Math.min(...values),
      Math.max(...values),
    ];
    const points = shown.map(({ submittedAt, value }) => ({
      x: (submittedAt - from) / (until - from || 1),
      y: (value - lowest) / (highest - lowest || 1),
    }));
    return { name, from, until, lowest, highest, points };
  });
  return charts.slice(0, MOST_CHARTS);
}

import { isValid } from '../../../common/verdict.ts';
import { clockTime, measure, time, value } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { ListedOutput } from '../../domain/standings/read-outputs.ts';
import { thinned } from '../../domain/standings/trail.ts';
import type { TestRow } from '../../domain/submissions/test-rows.ts';

const MAX_POINTS = 100;
/** Where the points lie in the template's SVG. */
const PLOT = { left: 6, width: 288, bottom: 96, height: 76 };

export interface ValueChart {
  name: string;
  /** Empty where the values have no name. */
  measure: Text;
  /** For those who cannot see the chart. */
  description: Text;
  lowest: Text;
  highest: Text;
  period: Text;
  points: { x: number; y: number }[];
  /** The SVG path through the points. */
  line: string;
}

function chartOf(name: string, outputs: ListedOutput[], timeZone: string): Omit<ValueChart, 'measure'> {
  const times = outputs.map((output) => output.submittedAt);
  const values = outputs.map((output) => output.value);
  const from = Math.min(...times);
  const span = Math.max(...times) - from;
  const least = Math.min(...values);
  const most = Math.max(...values);
  const points = outputs.map((output) => ({
    x: Math.round(PLOT.left + PLOT.width * ((output.submittedAt - from) / (span || 1))),
    y: Math.round(PLOT.bottom - PLOT.height * ((output.value - least) / (most - least || 1))),
  }));
  const range = { lowest: value(least), highest: value(most) };
  return {
    name,
    description: say('{values, plural, one {# value} other {# values}} for {test}, between {lowest} and {highest}', {
      values: points.length,
      test: name,
      ...range,
    }),
    ...range,
    period: say('{duration} from {time}', { duration: clockTime(span), time: time(from, timeZone) }),
    points,
    line: `M${points.map(({ x, y }) => `${x},${y}`).join('L')}`,
  };
}

/** A chart for each test case with two valid outputs or more, on a scale of its own. */
export function valueCharts(tests: TestRow[], measureName: string, timeZone: string): ValueChart[] {
  const charted = tests.flatMap(({ name, outputs }) => {
    const valid = outputs.filter(({ isOpenEnded, verdict }) => isOpenEnded && isValid(verdict));
    const shown = thinned(valid, MAX_POINTS);
    return shown.length < 2 ? [] : { name, shown };
  });
  return charted.map(({ name, shown }) => ({
    ...chartOf(name, shown, timeZone),
    measure: measureName && measure(measureName),
  }));
}

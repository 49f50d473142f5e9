import { groupedBy } from '../../../../common/grouped-by.ts';
import { testName } from '../../problems/test-names.ts';
import { isInput, type Reading, testKey } from './reading.ts';

/** Each file's fault that stops the zip from being added. `taken` has the problem's own names, in lower case. */
export function faultsIn(readings: Reading[], taken: Set<string>): Map<Reading, string> {
  const byTest = (isOfRole: (reading: Reading) => boolean): Map<string, Reading[]> =>
    groupedBy(readings.filter(isOfRole), testKey);
  const inputs = byTest(({ role }) => isInput(role));
  const answers = byTest(({ role }) => role === 'answer');

  const faultOf = (reading: Reading): string | undefined => {
    const { role, test, reason } = reading;
    const key = testKey(reading);
    if (role === 'passed-over') return undefined;
    if (role === 'undecided') return `${reason} Choose what it is.`.trim();
    const [side, alike] = role === 'answer' ? ['answer', answers] : ['input', inputs];
    const rival = alike.get(key)?.find((other) => other !== reading);
    if (rival) return `${rival.path} is the ${side} of ${test} too. Give one another test case, or pass it over.`;
    if (!inputs.has(key)) return `No input has the test case ${test}. Give this answer its input's, or pass it over.`;
    if (role === 'answer') return undefined;
    if (taken.has(key)) return `The problem has a test case called ${test} already. Rename this one, or pass it over.`;
    return testName.safeParse(test).error?.issues[0]?.message;
  };

  return new Map(
    readings.flatMap((reading): [Reading, string][] => {
      const fault = faultOf(reading);
      return fault ? [[reading, fault]] : [];
    }),
  );
}

// The code for tables is loaded on demand, since few problems have one.

import { judgeError, unscored, withFinal } from '../../common/assessments.ts';
import { measureOf } from '../../common/checker-kinds.ts';
import type { Assessment, CheckedTable, Criteria } from '../../common/jobs.ts';
import type { MeasureName } from '../../common/table/measures.ts';
import { HIGHEST_VALUE, valued } from '../../common/values.ts';
import { inWords, type StoredText } from '../../common/words/phrases.ts';
import { dataOf, type Workshop } from './workshop.ts';

const answerFaultInWords = (fault: StoredText): string => `The answer cannot be used as a table. ${inWords([fault])}`;

export async function assessTable(
  workshop: Workshop,
  criteria: Criteria,
  measure: MeasureName,
  answer: string,
  output: string,
): Promise<Assessment> {
  const { measureTable } = await import('../../common/table/measure-table.ts');
  const [checker] = criteria.checkers;
  const own = checker && (await import('./own-measure.ts')).ownMeasure(workshop, checker);
  const measured = await measureTable(
    await workshop.blobs.locate(answer),
    await dataOf(workshop, output),
    measure,
    own,
  );
  if ('value' in measured) {
    // Whether there is a value depends on the answer, so having none costs a try.
    if (Number.isNaN(measured.value)) return unscored('wrong-answer', [{ code: 'no-value' }]);
    const shown = valued(measured.value, criteria);
    const { finalValue } = measured;
    if (finalValue === null) return shown;
    // A missing final value counts as the worst, since a rejection would reveal something of the private rows.
    const worst = criteria.objective === 'min' ? HIGHEST_VALUE : -HIGHEST_VALUE;
    return withFinal(shown, valued(Number.isNaN(finalValue) ? worst : finalValue, criteria));
  }
  return measured.isInAnswer
    ? judgeError(answerFaultInWords(measured.fault))
    : unscored('presentation-error', [measured.fault]);
}

/** Why an answer is no fit table for its input, or else how it is read. Both are null unless outputs are measured. */
export async function checkTable(
  { blobs }: Workshop,
  criteria: Criteria,
  input: string,
  answer: string | undefined,
): Promise<{ fault: string | null; table: CheckedTable | null }> {
  const measure = measureOf(criteria);
  if (!measure) return { fault: null, table: null };
  if (!answer)
    return { fault: 'Predictions are measured against an answer, so supply it with the input.', table: null };
  const { checkAnswer } = await import('../../common/table/check-answer.ts');
  const checked = await checkAnswer(await blobs.locate(answer), await blobs.locate(input), measure);
  return 'fault' in checked
    ? { fault: answerFaultInWords(checked.fault), table: null }
    : { fault: null, table: { answer, input, measure, reading: checked.reading } };
}

// The code for tables is loaded on demand, since few problems have one.

import { judgeError, unscored, withFinal } from '../../common/assessments.ts';
import type { Assessment, CheckedTable, Criteria } from '../../common/jobs.ts';
import type { MeasureName } from '../../common/table/measures.ts';
import { valued } from '../../common/values.ts';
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
  const measured = await measureTable(await workshop.blobs.locate(answer), await dataOf(workshop, output), measure);
  if ('value' in measured) {
    const shown = valued(measured.value, criteria);
    const { finalValue } = measured;
    return finalValue === null ? shown : withFinal(shown, valued(finalValue, criteria));
  }
  return measured.isInAnswer
    ? judgeError(answerFaultInWords(measured.fault))
    : unscored('presentation-error', [measured.fault]);
}

/** Why an answer is no fit table for its input, or else how it is read. Both are null unless outputs are measured. */
export async function checkTable(
  { blobs }: Workshop,
  { comparison: { measure }, checkers }: Criteria,
  input: string,
  answer: string | undefined,
): Promise<{ fault: string | null; table: CheckedTable | null }> {
  if (!measure || !answer || checkers.length > 0) return { fault: null, table: null };
  const { checkAnswer } = await import('../../common/table/check-answer.ts');
  const checked = await checkAnswer(await blobs.locate(answer), await blobs.locate(input), measure);
  return 'fault' in checked
    ? { fault: answerFaultInWords(checked.fault), table: null }
    : { fault: null, table: { answer, input, measure, reading: checked.reading } };
}

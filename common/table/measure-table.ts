import type { FileData } from '../text/file-data.ts';
import { HIGHEST_VALUE } from '../values.ts';
import type { StoredText } from '../words/phrases.ts';
import { rowsFor, USAGES, type Usage } from './answer-rows.ts';
import type { MeasureName } from './measures.ts';
import { type Answer, readAnswer } from './read-answer.ts';
import { type Predicted, readPredictions } from './read-predictions.ts';
import { csvLine, TableFault } from './read-rows.ts';

export type Measured = { value: number; finalValue: number | null } | { fault: StoredText; isInAnswer: boolean };

/** Runs a setter's program on the lines of a CSV, and gives the number that it prints. */
export type OwnMeasure = (lines: Iterable<string>, usage: Usage) => Promise<number>;

function* matchedRows(answer: Answer, predicted: Predicted[], usage: Usage): Iterable<string> {
  const { targets, rowOf, usages } = answer;
  const headers = (side: string): string[] =>
    targets.map(({ header }) => (targets.length > 1 ? `${side}.${header}` : side));
  yield csvLine(['id', ...headers('answer'), ...headers('prediction')]);
  const columns = [...targets, ...predicted];
  for (const [id, row] of rowOf) {
    if (USAGES[usages[row] as number] !== usage) continue;
    yield csvLine([
      id,
      ...columns.map(({ values, names }) => names?.[values[row] as number] ?? (values[row] as number)),
    ]);
  }
}

async function valueOn(usage: Usage, answer: Answer, predicted: Predicted[], own?: OwnMeasure): Promise<number> {
  const part = (columns: Predicted[]): Float64Array[] =>
    columns.map(({ values }) => rowsFor(usage, answer.usages, values));
  const value =
    answer.measure?.(part(answer.targets), part(predicted)) ??
    (await own?.(matchedRows(answer, predicted, usage), usage));
  if (value === undefined) throw new Error('The problem has no program for its own measure.');
  return Math.max(-HIGHEST_VALUE, Math.min(HIGHEST_VALUE, value)) + 0;
}

/** Measures a table of predictions against the answer's, matching their rows by id. Only `own` can give NaN. */
export async function measureTable(
  answerPath: string,
  outputData: FileData,
  measure: MeasureName,
  own?: OwnMeasure,
): Promise<Measured> {
  let answer: Answer | undefined;
  try {
    answer = await readAnswer(answerPath, measure);
    const predicted = await readPredictions(outputData, answer);
    const hasFinal = answer.usages.includes(USAGES.indexOf('private'));
    return {
      value: await valueOn('public', answer, predicted, own),
      finalValue: hasFinal ? await valueOn('private', answer, predicted, own) : null,
    };
  } catch (error) {
    if (error instanceof TableFault) return { fault: error.phrase, isInAnswer: !answer };
    throw error;
  }
}

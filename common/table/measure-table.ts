import type { FileData } from '../text/file-data.ts';
import type { StoredText } from '../words/phrases.ts';
import { MEASURES, type MeasureName } from './measures.ts';
import { type Answer, readAnswer, rowsFor, USAGES, type Usage } from './read-answer.ts';
import { readPredictions } from './read-predictions.ts';
import { TableFault } from './read-rows.ts';

export type Measured = { value: number; finalValue: number | null } | { fault: StoredText; isInAnswer: boolean };

/** Measures a table of predictions against the answer's, matching their rows by id. */
export async function measureTable(answerPath: string, outputData: FileData, measure: MeasureName): Promise<Measured> {
  let answer: Answer | undefined;
  try {
    answer = await readAnswer(answerPath, measure);
    const { usages, values } = answer;
    const predicted = await readPredictions(outputData, answer, measure);
    const valueOn = (usage: Usage): number =>
      MEASURES[measure].of(rowsFor(usage, usages, values), rowsFor(usage, usages, predicted));
    return {
      value: valueOn('public'),
      finalValue: usages.includes(USAGES.indexOf('private')) ? valueOn('private') : null,
    };
  } catch (error) {
    if (error instanceof TableFault) return { fault: error.phrase, isInAnswer: !answer };
    throw error;
  }
}

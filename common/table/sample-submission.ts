// An output with the right headers and ids, and the same guess in every row.

import { hasTextLabels } from './classes.ts';
import { idsInInput } from './input-ids.ts';
import type { IdKey } from './keys.ts';
import type { MeasureName } from './measures.ts';
import { publicClassesOf } from './predicted-labels.ts';
import { type Answer, readAnswer } from './read-answer.ts';
import { csvLine, inChunks, TableFault } from './read-rows.ts';

function guessesFor({ wanted: { headers, kind }, targets, usages, combination }: Answer): (string | number)[] {
  if (kind === 'probability') return headers.map(() => (combination === 'classes' ? 1 / headers.length : 0.5));
  return targets.map((target) => {
    const { classes } = target;
    if (!classes) return kind === 'text' ? '?' : 0;
    const { areOpen, names } = publicClassesOf(usages, target, classes);
    return areOpen ? (names.toSorted()[0] as string) : hasTextLabels(classes) ? '?' : 0;
  });
}

const inOrder = (a: IdKey, b: IdKey): number =>
  typeof a === typeof b ? Number(a > b) - Number(a < b) : typeof a === 'number' ? -1 : 1;

function* linesFor(answer: Answer, ids: IdKey[]): Iterable<string> {
  const guesses = guessesFor(answer);
  yield csvLine([answer.idHeader, ...answer.wanted.headers]);
  for (const id of ids) yield csvLine([id, ...guesses]);
}

/**
 * The ids are in the input's order, as people copy a column of predictions in. Where the input lists none they are sorted,
 * since the answer's own order may follow its labels or its usages.
 */
export async function sampleSubmission(
  answerPath: string,
  inputPath: string,
  measure: MeasureName,
): Promise<Iterable<Buffer>> {
  const answer = await readAnswer(answerPath, measure);
  const ids = await idsInInput(inputPath, answer).catch((error: unknown) =>
    error instanceof TableFault ? null : Promise.reject(error),
  );
  return inChunks(linesFor(answer, ids ?? [...answer.rowOf.keys()].sort(inOrder)));
}

import type { StoredText } from '../words/phrases.ts';
import { rowsFor, type Target } from './answer-rows.ts';
import { idsInInput } from './input-ids.ts';
import type { MeasureName } from './measures.ts';
import { readAnswer } from './read-answer.ts';
import { quoted, TableFault } from './read-rows.ts';
import type { TableReading } from './reading.ts';

const SHOWN_CLASSES = 10;

function valuesOf({ values, classes, names, hasDecimalComma }: Target): TableReading['values'] {
  if (names) {
    const type = classes?.type ?? 'strict';
    return { kind: 'labels', type, count: names.length, first: names.slice(0, SHOWN_CLASSES).map(quoted) };
  }
  const lowest = values.reduce((a, b) => Math.min(a, b));
  const highest = values.reduce((a, b) => Math.max(a, b));
  return { kind: 'numbers', lowest, highest, hasDecimalComma };
}

/** Whether an answer is fit to be used with its input, and if so how it is read. */
export async function checkAnswer(
  answerPath: string,
  inputPath: string,
  measure: MeasureName,
): Promise<{ reading: TableReading } | { fault: StoredText }> {
  try {
    const answer = await readAnswer(answerPath, measure);
    const { idHeader, targets, usages, doubt, wanted, combination } = answer;
    const first = targets[0] as Target;
    const { values } = first;
    if (doubt) return { fault: doubt };
    const reading: TableReading = {
      idHeader: quoted(idHeader),
      valueHeader: quoted(first.header),
      areIdsChecked: (await idsInInput(inputPath, answer)) !== null,
      values: valuesOf(first),
      ...(wanted.headers.length > 1 && {
        columns: {
          combination,
          count: wanted.headers.length,
          first: wanted.headers.slice(0, SHOWN_CLASSES).map(quoted),
        },
      }),
      rows: {
        public: rowsFor('public', usages, values).length,
        private: rowsFor('private', usages, values).length,
        ignored: rowsFor('ignored', usages, values).length,
      },
    };
    return { reading };
  } catch (error) {
    if (error instanceof TableFault) return { fault: error.phrase };
    throw error;
  }
}

import { lenientKey, strictKey } from './keys.ts';
import { isNumber, NumberColumn } from './number-column.ts';

/** The classes that an answer's labels name, numbered from 0 as they first appear. */
export interface Classes {
  /** Decided for the whole column. Text is `lenient` unless that would make two of the answer's labels one. */
  type: 'whole' | 'number' | 'lenient' | 'strict';
  /** Each class as the answer first spells it. */
  names: string[];
  /** Each class's index, by its label's number or `textKey`. */
  byKey: Map<string | number, number>;
}

export const hasTextLabels = ({ type }: Classes): boolean => type === 'lenient' || type === 'strict';

export const textKey = ({ type }: Classes, label: string): string =>
  type === 'strict' ? strictKey(label) : lenientKey(label);

/** The labels as numbers. Null if any is not a number, or if two spellings such as 1.1 and 1.10 could be two codes. */
function asNumbers(labels: string[], separator: string): number[] | null {
  if (!labels.every(isNumber)) return null;
  const column = new NumberColumn('number', separator);
  const numbers = labels.map((label, place) => column.read(label, 0, place));
  if (column.settle(numbers)) return null;
  const areWhole = numbers.every(Number.isInteger);
  // A program prints the same whole number as 1, as 1.0 or as True.
  const spellingOf = (label: string, place: number): string =>
    areWhole && !/^[+-]?0\d/.test(label) ? `${numbers[place]}` : lenientKey(label);
  return new Set(numbers).size === new Set(labels.map(spellingOf)).size ? numbers : null;
}

interface Classified {
  classes: Classes;
  /** The class of each label. */
  classOf: number[];
}

function byKeys(type: Classes['type'], labels: string[], keys: (string | number)[]): Classified {
  const names = [] as string[];
  const byKey = new Map<string | number, number>();
  const classOf = keys.map((key, place) => {
    if (!byKey.has(key)) byKey.set(key, names.push(labels[place] as string) - 1);
    return byKey.get(key) as number;
  });
  return { classes: { type, names, byKey }, classOf };
}

/** `labels` are the different cells of an answer's column. */
export function classify(labels: string[], separator: string): Classified {
  const numbers = asNumbers(labels, separator);
  if (numbers) return byKeys(numbers.every(Number.isInteger) ? 'whole' : 'number', labels, numbers);
  const lenient = byKeys('lenient', labels, labels.map(lenientKey));
  const nameAt = (place: number): string => lenient.classes.names[lenient.classOf[place] as number] as string;
  const joinsTwo = labels.some(
    (label, place) => label !== nameAt(place) && strictKey(label) !== strictKey(nameAt(place)),
  );
  return joinsTwo ? byKeys('strict', labels, labels.map(strictKey)) : lenient;
}

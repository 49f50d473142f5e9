import { count, number } from '../format.ts';
import type { Usage } from './answer-rows.ts';
import type { Classes } from './classes.ts';
import type { Combination } from './read-answer.ts';

/** How an answer was read as a table. It is for the setter alone, as it quotes the answer. */
export interface TableReading {
  idHeader: string;
  valueHeader: string;
  /** False where the input has no column of ids. */
  areIdsChecked: boolean;
  values:
    | { kind: 'numbers'; lowest: number; highest: number; hasDecimalComma: boolean }
    | { kind: 'labels'; type: Classes['type']; count: number; first: string[] };
  /** Set where an output has several columns of values. `values` then describes the answer's first. */
  columns?: { combination: Combination; count: number; first: string[] };
  rows: Record<Usage, number>;
}

const LABEL_TYPES: Record<Classes['type'], string> = {
  whole: 'whole numbers',
  number: 'numbers',
  lenient: 'text in any letter case',
  strict: 'text whose letter case counts',
};

const COMBINATIONS: Record<Combination, string> = {
  one: '',
  mean: 'Each is measured by itself, and the value is their mean.',
  'whole-rows': 'A row is right only if all of them are.',
  classes: 'Each holds the chance of one class. A row’s chances are scaled to add up to 1.',
  own: 'Your program gets them all.',
};

const someNames = (first: string[], total: number): string =>
  [...first.map((name) => `“${name}”`), ...(total > first.length ? ['…'] : [])].join(', ');

function valuesInWords(values: TableReading['values']): string {
  if (values.kind === 'numbers')
    return `numbers from ${values.lowest} to ${values.highest}${values.hasDecimalComma ? ', read with a decimal comma' : ''}`;
  return `${count(values.count, 'class', 'classes')}, compared as ${LABEL_TYPES[values.type]}: ${someNames(values.first, values.count)}`;
}

export function readingInWords(reading: TableReading): { term: string; text: string }[] {
  const { idHeader, valueHeader, areIdsChecked, values, columns, rows } = reading;
  const ids = areIdsChecked
    ? 'which has the same ids as the input'
    : 'not checked against the input, which lists no ids under that header';
  const counts = `${number(rows.public)} public, ${number(rows.private)} private, ${number(rows.ignored)} ignored`;
  const remedy = 'For a final value, mark some rows Private in a column called Usage.';
  return [
    { term: 'Ids', text: `The column “${idHeader}”, ${ids}.` },
    { term: 'Values', text: `The column “${valueHeader}”: ${valuesInWords(values)}.` },
    ...(columns
      ? [
          {
            term: 'Columns',
            text: `An output has ${someNames(columns.first, columns.count)}. ${COMBINATIONS[columns.combination]}`,
          },
        ]
      : []),
    { term: 'Rows', text: rows.private > 0 ? `${counts}.` : `${counts}. ${remedy}` },
  ];
}

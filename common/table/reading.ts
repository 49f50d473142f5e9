import { count, number } from '../format.ts';
import type { Classes } from './classes.ts';
import type { Usage } from './read-answer.ts';

/** How an answer was read as a table. It is for the setter alone, as it quotes the answer. */
export interface TableReading {
  idHeader: string;
  valueHeader: string;
  /** False where the input has no column of ids. */
  areIdsChecked: boolean;
  values:
    | { kind: 'numbers'; lowest: number; highest: number; hasDecimalComma: boolean }
    | { kind: 'labels'; type: Classes['type']; count: number; first: string[] };
  rows: Record<Usage, number>;
}

const LABEL_TYPES: Record<Classes['type'], string> = {
  whole: 'whole numbers',
  number: 'numbers',
  lenient: 'text in any letter case',
  strict: 'text whose letter case counts',
};

function valuesInWords(values: TableReading['values']): string {
  if (values.kind === 'numbers')
    return `numbers from ${values.lowest} to ${values.highest}${values.hasDecimalComma ? ', read with a decimal comma' : ''}`;
  const names = [...values.first.map((name) => `“${name}”`), ...(values.count > values.first.length ? ['…'] : [])];
  return `${count(values.count, 'class', 'classes')}, compared as ${LABEL_TYPES[values.type]}: ${names.join(', ')}`;
}

export function readingInWords(reading: TableReading): { term: string; text: string }[] {
  const { idHeader, valueHeader, areIdsChecked, values, rows } = reading;
  const ids = areIdsChecked
    ? 'which has the same ids as the input'
    : 'not checked against the input, which lists no ids under that header';
  const counts = `${number(rows.public)} public, ${number(rows.private)} private, ${number(rows.ignored)} ignored`;
  const remedy = 'For a final value, mark some rows Private in a column called Usage.';
  return [
    { term: 'Ids', text: `The column “${idHeader}”, ${ids}.` },
    { term: 'Values', text: `The column “${valueHeader}”: ${valuesInWords(values)}.` },
    { term: 'Rows', text: rows.private > 0 ? `${counts}.` : `${counts}. ${remedy}` },
  ];
}

import { number } from '../format.ts';
import { own, say } from './say.ts';

const WANTED = {
  label: say('a label'),
  number: say('a number within ±10^15'),
  'above-minus-one': say('a number above −1'),
  whole: say('a label that is a whole number'),
  probability: say('a number from 0 to 1'),
  binary: say('0 or 1'),
  usage: 'Public, Private or Ignored',
};

interface InRow {
  row: number;
}

/** Why a table cannot be measured. The faults of an answer are for its setter, and stay English. */
export const TABLE_PHRASES = {
  'no-header': ({ id, value }: { id: string; value: string }) =>
    say('No row has the headers "{id}" and "{value}". Start the file with "{line}".', {
      id,
      value,
      line: own(`${id},${value}`),
    }),
  'unknown-id': ({ row, id }: InRow & { id: string }) =>
    say('Row {row} has the id "{id}", which is not asked for. Use the ids of the input.', { row, id }),
  'repeated-id': ({ row, id }: InRow & { id: string }) =>
    say('Row {row} has the id "{id}" again. Give each id one row.', { row, id }),
  'missing-id': ({ id, missing }: { id: string; missing: number }) =>
    say(
      'No row has the id "{id}"{others, plural, =0 {} one {, nor # other} other {, nor # others}}. Give each id one row.',
      { id, others: missing - 1 },
    ),
  'bad-cell': ({ row, cell, kind }: InRow & { cell: string; kind: keyof typeof WANTED }) =>
    cell
      ? say('Row {row} has "{cell}" where {wanted} belongs.', { row, cell, wanted: WANTED[kind] })
      : say('Row {row} has an empty cell where {wanted} belongs.', { row, wanted: WANTED[kind] }),
  'ambiguous-number': ({ row, cell }: InRow & { cell: string }) =>
    say(
      'Row {row} has "{cell}" where a number belongs, which could be read with a decimal or a thousands separator. Put commas between cells, and write every number with a decimal point and no thousands separator.',
      { row, cell },
    ),
  'foreign-labels': ({ row, cell }: InRow & { cell: string }) =>
    say(
      'No row has one of the problem’s labels: row {row} has "{cell}". Give each row one label, written as in the statement or the training data.',
      { row, cell },
    ),
  'no-value': () => say('The measure has no value for these predictions. Check that they are not all the same.'),
  'extra-cells': ({ row }: InRow) =>
    say('Row {row} has more cells than the header. Beside commas, write numbers with a decimal point.', { row }),
  'long-row': ({ row }: InRow) =>
    say('Row {row} is longer than the limit of 64 KiB. Put each id on a line of its own.', { row }),
  'answer-columns': () =>
    'It must start with a row of different headers, for the id and for one value or more, and may have one called Usage.',
  'many-columns': ({ most }: { most: number }) =>
    `An output would need more than ${number(most)} columns of values, which is the limit for so many rows. Use fewer columns or classes.`,
  'column-in-input': ({ header }: { header: string }) =>
    `Its column "${header}" is in the input too. Keep only the id, the values to be predicted, and any Usage.`,
  'one-value': ({ measure }: { measure: string }) =>
    `${measure} needs two different values in each column, among the public rows and among any private ones.`,
  'id-column': ({ header, fault }: { header: string; fault: string }) =>
    `By its header, the column "${header}" holds the ids. ${fault} If it holds the values, give it another header.`,
  'columns-reversed': ({ id, value }: { id: string; value: string }) =>
    `Its ids would be those under "${id}", but the input has a column "${value}" and none "${id}". Put the column of ids first, under the header that it has in the input.`,
  'id-not-in-input': ({ id }: { id: string }) =>
    `It has the id "${id}", and the input does not. Check that the two files belong together.`,
  'id-not-in-answer': ({ id }: { id: string }) =>
    `The input has the id "${id}", and the answer does not. Give each id of the input a row, with the usage Ignored if it is not to count.`,
  'answer-rows': ({ most }: { most: number }) => `It must have from 1 to ${number(most)} rows below its headers.`,
  'one-class': () => 'AUC needs both a row with 0 and a row with 1, among the public rows and among any private ones.',
  'no-public-rows': () =>
    'No row has the usage Public. To show no value until the end, withhold the contest’s verdicts.',
};

import { number } from '../format.ts';
import { own, say } from './say.ts';

const WANTED = {
  label: say('a label'),
  number: say('a number within ±10^15'),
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
  'extra-cells': ({ row }: InRow) =>
    say('Row {row} has more cells than the header. Beside commas, write numbers with a decimal point.', { row }),
  'long-row': ({ row }: InRow) =>
    say('Row {row} is longer than the limit of 64 KiB. Put each id on a line of its own.', { row }),
  'answer-columns': () =>
    'It must start with a row of headers for two columns, the id and the value, and may have a third called Usage.',
  'answer-rows': ({ most }: { most: number }) => `It must have from 1 to ${number(most)} rows below its headers.`,
  'one-class': () => 'AUC needs both a row with 0 and a row with 1, among the public rows and among any private ones.',
  'no-public-rows': () =>
    'No row has the usage Public. To show no value until the end, withhold the contest’s verdicts.',
};

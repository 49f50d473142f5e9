import { count, number } from '../format.ts';

const WANTED = {
  label: 'a label',
  number: 'a number within ±10^15',
  probability: 'a number from 0 to 1',
  binary: '0 or 1',
  usage: 'Public, Private or Ignored',
};

interface InRow {
  row: number;
}

/** Why a table cannot be measured. */
export const TABLE_PHRASES = {
  'no-header': ({ id, value }: { id: string; value: string }) =>
    `No row has the headers "${id}" and "${value}". Start the file with "${id},${value}".`,
  'unknown-id': ({ row, id }: InRow & { id: string }) =>
    `Row ${row} has the id "${id}", which is not asked for. Use the ids of the input.`,
  'repeated-id': ({ row, id }: InRow & { id: string }) => `Row ${row} has the id "${id}" again. Give each id one row.`,
  'missing-id': ({ id, missing }: { id: string; missing: number }) =>
    `No row has the id "${id}"${missing > 1 ? `, nor ${count(missing - 1, 'other')}` : ''}. Give each id one row.`,
  'bad-cell': ({ row, cell, kind }: InRow & { cell: string; kind: keyof typeof WANTED }) =>
    `Row ${row} has ${cell ? `"${cell}"` : 'an empty cell'} where ${WANTED[kind]} belongs.`,
  'extra-cells': ({ row }: InRow) =>
    `Row ${row} has more cells than the header. Beside commas, write numbers with a decimal point.`,
  'long-row': ({ row }: InRow) => `Row ${row} is longer than the limit of 64 KiB. Put each id on a line of its own.`,
  'answer-columns': () =>
    'It must start with a row of headers for two columns, the id and the value, and may have a third called Usage.',
  'answer-rows': ({ most }: { most: number }) => `It must have from 1 to ${number(most)} rows below its headers.`,
  'one-class': () => 'AUC needs both a row with 0 and a row with 1, among the public rows and among any private ones.',
  'no-public-rows': () =>
    'No row has the usage Public. To show no value until the end, withhold the contest’s verdicts.',
};

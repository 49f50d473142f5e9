import type { AnyCall } from './route.ts';

/** Sends a CSV file in which no cell can run as a formula. The byte-order mark makes Excel read it as UTF-8. */
export async function sendCsv({ response }: AnyCall, name: string, rows: (string | number)[][]): Promise<void> {
  const { stringify } = await import('csv-stringify/sync');
  // Text is always quoted, so that a spreadsheet that splits on semicolons cannot find a formula inside a cell.
  const options = { bom: true, escape_formulas: true, quoted_string: true, record_delimiter: 'windows' } as const;
  response.attachment(name).send(stringify(rows, options));
}

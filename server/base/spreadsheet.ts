import { inSlices } from './in-slices.ts';

/** A null is written as nothing at all, and empty text as a pair of quotes. */
type Cells = (string | number | null)[];

/** A CSV file in which no cell can run as a formula. The byte-order mark makes Excel read it as UTF-8. */
export async function csvLines(rows: Iterable<Cells>, { hasByteOrderMark = true } = {}): Promise<Iterable<string>> {
  const { stringify } = await import('csv-stringify/sync');
  // Text is always quoted, so that a spreadsheet that splits on semicolons cannot find a formula inside a cell.
  const options = { escape_formulas: true, quoted_string: true, record_delimiter: 'windows' } as const;
  return (function* () {
    if (hasByteOrderMark) yield '\ufeff';
    for (const row of rows) yield stringify([row], options);
  })();
}

export async function csvOf(rows: Cells[]): Promise<Buffer> {
  const lines: Buffer[] = [];
  await inSlices(await csvLines(rows), (line) => lines.push(Buffer.from(line)));
  return Buffer.concat(lines);
}

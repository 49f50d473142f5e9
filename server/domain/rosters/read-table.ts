import { finished } from 'node:stream/promises';
import { promisify } from 'node:util';
import { CsvError, parse } from 'csv-parse';
import { formatBytes } from '../../../common/format-bytes.ts';
import { pace } from '../../../common/text/pace.ts';

/** A spreadsheet may save an empty cell for each of its 16,384 columns. */
const MAX_ROW_BYTES = 32 * 1024;
/** Small, as the parser is slow on rows of unequal widths. */
const SLICE_BYTES = 256;
/** Far more than any field takes. Normalising a longer run of accents takes quadratic time. */
const MAX_CELL_LENGTH = 1000;

function cleaned(cell: string): string {
  if (!cell) return cell;
  return (
    cell
      // ="007" is how a spreadsheet is told to keep the zeros.
      .replace(/^="(.*)"$/, '$1')
      .replace(/[\u200b\ufeff]/g, '')
      .replace(/\s+/g, ' ')
      .trim()
      .slice(0, MAX_CELL_LENGTH)
      .normalize()
  );
}

/**
 * Gives `take` each row's cells and its number, a slice of the table at a time, for as long as `take` returns true.
 * Resolves to the fault that stopped it, if any.
 */
export async function readTable(
  bytes: Buffer,
  delimiter: string,
  take: (cells: string[], row: number) => boolean,
): Promise<string | null> {
  let rows = 0;
  let rowStart = 0;
  let isWanted = true;
  let isTooLong = false;
  const parser = parse({
    delimiter,
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
    on_record(cells: string[], { bytes: rowEnd }) {
      isTooLong ||= rowEnd - rowStart > MAX_ROW_BYTES;
      if (isWanted && !isTooLong) isWanted = take(cells.map(cleaned), ++rows);
      rowStart = rowEnd;
      return null;
    },
  });
  // A fault also reaches the write that caused it.
  parser.on('error', () => {}).resume();
  const write = promisify((slice: Buffer, done: (error?: Error | null) => void) => parser.write(slice, done));
  try {
    for (let at = 0; at < bytes.length && isWanted && !isTooLong; at += SLICE_BYTES) {
      await write(bytes.subarray(at, at + SLICE_BYTES));
      // The parser's own limit on a row does not count delimiters. It may hold back the last few bytes of a slice.
      isTooLong ||= at - rowStart > MAX_ROW_BYTES;
      await pace();
    }
    if (isWanted && !isTooLong) await finished(parser.end());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (isWanted) return `The roster is not a well-formed table: ${error.message}. Save it again as CSV.`;
  }
  if (!isWanted || !isTooLong) return null;
  const limit = formatBytes(MAX_ROW_BYTES);
  return `Row ${rows + 1} is longer than the limit of ${limit}. Close any open quote, and remove unused columns.`;
}

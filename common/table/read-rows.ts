import { cleanText } from '../text/clean-text.ts';
import type { FileData } from '../text/file-data.ts';
import { inWords, type StoredText } from '../words/phrases.ts';

const SEPARATORS = [',', ';', '\t', '|', ' '];
const MAX_LINE_LENGTH = 64 * 1024;
const MAX_QUOTE_LENGTH = 40;
export const HEADER_WITHIN_ROWS = 20;

/** Why a table cannot be measured. It tells nothing of the answer's values. */
export class TableFault extends Error {
  constructor(readonly phrase: StoredText) {
    super(inWords([phrase]));
  }
}

/** Gives `take` every line with its number, however the file was saved. */
export async function readLines(data: FileData, take: (line: string, row: number) => void): Promise<void> {
  let rest = '';
  let row = 0;
  for await (const chunk of cleanText(data)) {
    const lines = (rest + chunk.toString()).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) {
      if (line.length > MAX_LINE_LENGTH) throw new TableFault({ code: 'long-row', row: row + 1 });
      take(line, ++row);
    }
    if (rest.length > MAX_LINE_LENGTH) throw new TableFault({ code: 'long-row', row: row + 1 });
  }
}

function quotedCells(line: string, separator: string): string[] {
  const cells = [''];
  let isQuoted = false;
  // Every other piece lies between quotes, and an empty one outside them is a doubled quote.
  line.split('"').forEach((piece, index, pieces) => {
    const [first = '', ...others] = isQuoted ? [piece] : piece.split(separator);
    cells[cells.length - 1] += !isQuoted && !piece && index > 0 && index < pieces.length - 1 ? '"' : first;
    cells.push(...others);
    isQuoted = !isQuoted;
  });
  return cells;
}

/** Splits a line that has no quotes. On short lines this takes a third of the time of `split`. */
function plainCells(line: string, separator: string): string[] {
  const cells: string[] = [];
  let start = 0;
  for (let end = line.indexOf(separator); end !== -1; start = end + 1, end = line.indexOf(separator, start))
    cells.push(line.slice(start, end));
  cells.push(line.slice(start));
  return cells;
}

/** Splits a line into cells, which may still have blanks around them. */
export function cellsOf(line: string, separator: string): string[] {
  const text = separator === ' ' ? line.trim().replace(/ +/g, ' ') : line;
  return text.includes('"') ? quotedCells(text, separator) : plainCells(text, separator);
}

/** The line under each separator that parts it at all, the likeliest first. */
export function readingsOf(line: string): { separator: string; cells: string[] }[] {
  return SEPARATORS.map((separator) => ({
    separator,
    cells: cellsOf(line, separator).map((cell) => cell.trim()),
  })).filter(({ cells }) => cells.length > 1);
}

export const isEmptyRow = (line: string): boolean => /^[\s,;|"]*$/.test(line);

/** A cell as a message may quote it. */
export const quoted = (cell: string): string => cell.slice(0, MAX_QUOTE_LENGTH).toWellFormed();

/** Where a table's id and values lie. */
export interface Layout {
  separator: string;
  id: number;
  values: number[];
  /** How many cells the header has. */
  width: number;
}

/** Gives a row's cell by its column. `shift` is the number of cells that come before those with headers. */
export function cellsByColumn(
  line: string,
  { separator, width }: Layout,
  row: number,
  shift = 0,
): (column: number) => string {
  const cells = cellsOf(line, separator);
  if (cells.length > width + shift && cells.slice(width + shift).some((cell) => cell.trim()))
    throw new TableFault({ code: 'extra-cells', row });
  return (column) => cells[column + shift]?.trim() ?? '';
}

export const csvLine = (cells: (string | number)[]): string =>
  `${cells.map((cell) => (typeof cell === 'string' && /[",]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join()}\n`;

/** Joins lines into chunks that are worth a write. */
export function* inChunks(lines: Iterable<string>): Iterable<Buffer> {
  let chunk = '';
  for (const line of lines) {
    chunk += line;
    if (chunk.length < MAX_LINE_LENGTH) continue;
    yield Buffer.from(chunk);
    chunk = '';
  }
  yield Buffer.from(chunk);
}

import { pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { cleanText } from '../text/clean-text.ts';
import { HEAD_BYTES, notTextKind } from '../text/file-kind.ts';
import { readHead } from '../text/read-start.ts';
import type { StoredText } from '../words/phrases.ts';
import { namesAnId } from './answer-head.ts';
import { idKey, lenientKey } from './keys.ts';
import type { Answer } from './read-answer.ts';
import { HEADER_WITHIN_ROWS, isEmptyRow, quoted, readingsOf, TableFault } from './read-rows.ts';

const MAX_HEAD_BYTES = 2 ** 20;
const MAX_RECORD_BYTES = 16 * 2 ** 20;

/** The column of an input that has a given header. */
interface Column {
  line: number;
  separator: string;
  index: number;
  width: number;
}

async function firstLines(path: string): Promise<string[]> {
  if (notTextKind(await readHead(path, HEAD_BYTES))) return [];
  let start = '';
  for await (const chunk of cleanText(path)) {
    start += chunk.toString();
    if (start.length > MAX_HEAD_BYTES) break;
  }
  return start.split('\n', HEADER_WITHIN_ROWS + 1);
}

function findColumn(lines: string[], header: string): Column | null {
  // A row of headers has a row below it.
  const lastRow = lines.findLastIndex((line) => !isEmptyRow(line));
  for (const [before, line] of lines.slice(0, Math.max(0, lastRow)).entries()) {
    // Parted at spaces, a sentence that mentions the id would pass for a row of headers.
    const readings = readingsOf(line).filter(({ separator }) => separator !== ' ');
    for (const { separator, cells } of [...readings, { separator: ',', cells: [line.replaceAll('"', '').trim()] }]) {
      const index = cells.map(lenientKey).indexOf(lenientKey(header));
      if (index !== -1) return { line: before + 1, separator, index, width: cells.length };
    }
  }
  return null;
}

/** An input may have an id on many rows, and cells of many lines. Throws a `CsvError` if its quotes make no sense. */
async function matchIds(
  path: string,
  column: Column,
  { rowOf }: Answer,
  hasQuotes: boolean,
): Promise<StoredText | string[]> {
  const { line, separator, index, width } = column;
  const parser = parse({
    delimiter: separator,
    quote: hasQuotes && '"',
    from_line: line + 1,
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: MAX_RECORD_BYTES,
  });
  const isInInput = new Uint8Array(rowOf.size);
  const ids: string[] = [];
  let unanswered = '';
  let shift: number | undefined;
  parser.on('data', (cells: string[]) => {
    if (!cells.some((cell) => cell.trim())) return;
    // R's write.table starts each row with a name, and has no header for that.
    shift ??= Number(cells.length === width + 1 && cells.at(-1) !== '');
    const id = cells[index + shift]?.trim() ?? '';
    const place = rowOf.get(idKey(id, separator));
    if (place === undefined) unanswered ||= id;
    else if (!isInInput[place]) {
      isInInput[place] = 1;
      ids.push(id);
    }
  });
  await pipeline(cleanText(path), parser);
  for (const [id, place] of rowOf) if (!isInInput[place]) return { code: 'id-not-in-input', id: quoted(`${id}`) };
  return unanswered ? { code: 'id-not-in-answer', id: quoted(unanswered) } : ids;
}

/**
 * The answer's ids, in the input's order and spelling. Null if it has no column of ids.
 * Throws a `TableFault` if its ids are not the answer's.
 */
export async function idsInInput(inputPath: string, answer: Answer): Promise<string[] | null> {
  const { idHeader: id, wanted } = answer;
  const [value = '', another] = wanted.headers;
  const lines = await firstLines(inputPath);
  const column = findColumn(lines, id);
  if (!column && !namesAnId(id) && findColumn(lines, value))
    throw new TableFault({ code: 'columns-reversed', id: quoted(id), value: quoted(value) });
  if (!column) return null;
  // An answer that is the input with one more column would ask contestants to predict what they are given.
  const given = another && wanted.headers.find((header) => findColumn(lines, header)?.line === column.line);
  if (given) throw new TableFault({ code: 'column-in-input', header: quoted(given) });
  let mismatch: StoredText | undefined;
  // Text between tabs is often written without escaping, so that a stray quote would swallow the rows after it.
  for (const hasQuotes of column.separator === '\t' ? [true, false] : [true]) {
    try {
      const found = await matchIds(inputPath, column, answer, hasQuotes);
      if (Array.isArray(found)) return found;
      mismatch ??= found;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }
  if (mismatch) throw new TableFault(mismatch);
  return null;
}

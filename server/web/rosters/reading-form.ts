// The preview's forms for reading a roster another way.

import { parse } from '../../base/fields.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import type { Source } from '../../domain/rosters/batches.ts';
import { readings } from '../../domain/rosters/code-pages.ts';
import {
  COLUMN_USES,
  MAX_HEADER_ROW,
  namesPeople,
  type Reading,
  readingFields,
  type Separator,
} from '../../domain/rosters/reading.ts';
import { codePageOf } from '../../domain/rosters/roster-parser.ts';

const SAMPLE_CELLS = 3;

const SEPARATOR_WORDS: Record<Separator, string> = {
  comma: 'Commas',
  semicolon: 'Semicolons',
  tab: 'Tabs',
  bar: 'Bars',
  none: 'Nothing: one cell a line',
};

export interface ReadingView {
  asksEncoding: boolean;
  asksColumns: boolean;
  encodings: { codePage: string; name: string; sample: string; isCurrent: boolean }[];
  separators: { separator: string; words: string; isCurrent: boolean }[];
  headerRow: { value: string; options: string[][] };
  uses: string[][];
  columns: { number: number; header: string; samples: string[]; use: string }[];
}

function headerRowField({ headerRow, top }: Source['layout']): ReadingView['headerRow'] {
  const rows = top.slice(0, MAX_HEADER_ROW).flatMap((cells, index) => {
    const text = cells.filter(Boolean).join(' · ').slice(0, 60);
    return text ? [[`${index + 1}`, `Row ${index + 1}: ${text}`]] : [];
  });
  const unanswered = headerRow === null ? [['', 'Choose']] : [];
  return { value: `${headerRow ?? ''}`, options: [...unanswered, ['0', 'None: every row is a person'], ...rows] };
}

export function readingView({ sent, layout }: Source, { teamSize }: Contest): ReadingView {
  const current = codePageOf(sent);
  const headerRow = layout.headerRow ?? 0;
  return {
    asksEncoding: !sent.reading.encoding,
    asksColumns: !namesPeople(layout.columns),
    encodings: (current ? readings(sent.bytes) : []).map((one) => ({ ...one, isCurrent: one.codePage === current })),
    separators: Object.entries(SEPARATOR_WORDS).map(([separator, words]) => ({
      separator,
      words,
      isCurrent: separator === layout.separator,
    })),
    headerRow: headerRowField(layout),
    uses: [['', 'Not used'], ...Object.entries(COLUMN_USES).filter(([use]) => use !== 'team' || teamSize > 1)],
    columns: layout.columns.map((use, position) => ({
      number: position + 1,
      header: layout.top[headerRow - 1]?.[position] ?? '',
      samples: layout.top
        .slice(headerRow)
        .flatMap((cells) => cells[position] || [])
        .slice(0, SAMPLE_CELLS),
      use,
    })),
  };
}

/** If only the header row was changed, the columns' uses are worked out again from the new headers. */
export function readingSent({ layout }: Source, body: Record<string, unknown>): Reading {
  if (body.headerRow === undefined) return parse(readingFields, body);
  const columns = layout.columns.map((_, position) => body[`column-${position + 1}`] ?? '').join();
  const movesOnlyHeader = columns === layout.columns.join() && body.headerRow !== `${layout.headerRow}`;
  // The last comma keeps a single unused column from being a blank field.
  const chosen = movesOnlyHeader ? undefined : columns || ',';
  return parse(readingFields, { separator: layout.separator, headerRow: body.headerRow, columns: chosen });
}

// A refusal is free, so it must be no way to test a guess. None here depends on which label belongs to which row, and
// the private rows bear only on the column's type.

import { getOrInsert } from '../maps.ts';
import { BEYOND_WINDOWS_1252 } from '../text/decode.ts';
import { isAsciiText } from '../text/letters.ts';
import type { StoredText } from '../words/phrases.ts';
import { rowsFor, type Target } from './answer-rows.ts';
import { type Classes, hasTextLabels, textKey } from './classes.ts';
import { strictKey } from './keys.ts';
import { NumberColumn } from './number-column.ts';
import { quoted, TableFault } from './read-rows.ts';

/** With fewer public rows to a label, the labels are the secret itself, as the answers of a quiz are. */
const ROWS_TO_A_CLASS = 2;
/** Making a label's key is slow beyond ASCII, and most outputs repeat a few labels. */
const MAX_CACHED_LABELS = 10_000;

/** Reads an output's column of values. */
export interface PredictedColumn {
  /** What the values stand for, where they are texts. */
  names?: string[];
  /** What to keep at `place` for this cell. */
  read(cell: string, row: number, place: number): number;
  /** Puts the values into their final form, and returns why they cannot be measured, if so. */
  settle(values: Float64Array): StoredText | null;
}

/** Enough to tell `cat` from `['cat']` and from `0.93`. */
function shapeOf(label: string): 'bracketed' | 'number' | 'words' {
  if (/[[\](){}]|^b?'.*'$/.test(label)) return 'bracketed';
  return /[^\s\p{Nd}.,;e+-]/iu.test(label) || !/\p{Nd}/u.test(label) ? 'words' : 'number';
}

interface PublicClasses {
  has(number: number): boolean;
  names: string[];
  /** The labels are a few classes of many rows each, so their names are no secret. */
  areOpen: boolean;
}

export function publicClassesOf(usages: Uint8Array, { values }: Target, { names }: Classes): PublicClasses {
  const rows = rowsFor('public', usages, values);
  const isPublic = new Uint8Array(names.length);
  for (const number of rows) isPublic[number] = 1;
  const has = (number: number): boolean => isPublic[number] === 1;
  const publicNames = names.filter((_, number) => has(number));
  const areOpen = publicNames.length > 1 && rows.length >= ROWS_TO_A_CLASS * publicNames.length;
  return { has, names: publicNames, areOpen };
}

/** A label that the answer lacks gets a number of its own, since some measures count such classes too. */
function classNumbers({ byKey }: Classes): (key: string | number) => number {
  const unknown = new Map<string | number, number>();
  return (key) => byKey.get(key) ?? getOrInsert(unknown, key, () => byKey.size + unknown.size);
}

function numberLabels(known: PublicClasses, classes: Classes, separator: string): PredictedColumn {
  const column = new NumberColumn(classes.type === 'whole' ? 'whole' : 'number', separator);
  let first: { row: number; cell: string } | undefined;
  return {
    read(cell, row, place) {
      first ??= { row, cell: quoted(cell) };
      return column.read(cell, row, place);
    },
    settle(values) {
      const doubt = column.settle(values);
      values.set(values.map(classNumbers(classes)));
      const areForeign = known.areOpen && !values.some(known.has);
      return doubt ?? (first && areForeign ? { code: 'foreign-labels', ...first } : null);
    },
  };
}

function textLabels(known: PublicClasses, classes: Classes, isInCodePage: boolean): PredictedColumn {
  const shapes = new Set(known.names.map(shapeOf));
  const fitsWindows1252 = (name: string): boolean => !BEYOND_WINDOWS_1252.test(strictKey(name));
  const isFamiliar = (cell: string, number: number): boolean =>
    known.areOpen ? known.has(number) : shapes.has(shapeOf(cell));
  let first: { row: number; cell: string } | undefined;
  let hasFamiliar = false;
  const classOf = new Map<string, number>();
  const numberOf = classNumbers(classes);
  const beyondAscii = { any: false, familiar: false };
  return {
    read(cell, row) {
      if (!cell) throw new TableFault({ code: 'bad-cell', row, cell, kind: 'label' });
      first ??= { row, cell: quoted(cell) };
      const cached = classOf.get(cell);
      if (cached !== undefined) return cached;
      const number = numberOf(textKey(classes, cell));
      if (classOf.size < MAX_CACHED_LABELS) classOf.set(cell, number);
      hasFamiliar ||= isFamiliar(cell, number);
      if (isInCodePage && !isAsciiText(cell)) {
        beyondAscii.any = true;
        beyondAscii.familiar ||= isFamiliar(cell, number);
      }
      return number;
    },
    settle() {
      // A code page is read as Windows-1252, which garbles the letters of any other.
      if (beyondAscii.any && !(beyondAscii.familiar && known.names.every(fitsWindows1252)))
        return { code: 'not-utf-8' };
      return first && !hasFamiliar ? { code: 'foreign-labels', ...first } : null;
    },
  };
}

/** Turns an output's labels into the numbers of the answer's classes. */
export function predictedLabels(
  known: PublicClasses,
  classes: Classes,
  output: { separator: string; isInCodePage: boolean },
): PredictedColumn {
  return hasTextLabels(classes)
    ? textLabels(known, classes, output.isInCodePage)
    : numberLabels(known, classes, output.separator);
}

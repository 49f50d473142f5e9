import { isDeepStrictEqual } from 'node:util';
import { type FieldContext, personalValue } from '../../domain/operations/audit-fields.ts';
import { joinLines, type Line } from '../../domain/operations/audit-text.ts';
import type { Snapshot } from './audits.ts';

const MAX_VALUE_LENGTH = 120;
const SHOWN_BEFORE_DIFFERENCE = 20;
const MAX_DETAIL = 80;
const MAX_DETAILS = 1000;
const MAX_WORDS = 4000;
/** How many characters a name or a quote counts as, towards the limits above. */
const MARKER_LENGTH = 10;
/** More fields than this could not fit within the limits above. */
const MAX_FIELDS = 1000;
/** A pasted roster may hold passwords. */
const SECRET_FIELD = /password|pasted/i;

const loggableFields = (fields: object): [string, unknown][] =>
  Object.entries(fields)
    .filter(([name, value]) => !SECRET_FIELD.test(name) && value !== '')
    .slice(0, MAX_FIELDS);

/** A script's list of texts reads as a form's field would. `String` throws on an object with a field called toString. */
function typedText(value: unknown): string {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  return items.every((item) => typeof item === 'string') ? items.join(', ') : JSON.stringify(value);
}

function cutTo(line: Line, length: number): Line {
  let left = length;
  return line.flatMap((part): Line => {
    if (left <= 0) return [];
    const kept = typeof part === 'string' ? part.slice(0, left) : part;
    left -= typeof kept === 'string' ? kept.length : MARKER_LENGTH;
    return [kept];
  });
}

function excerpt(text: string, from = 0): string {
  const shown = text.slice(from, from + MAX_VALUE_LENGTH).replace(/\s+/g, ' ');
  return `${from > 0 ? '…' : ''}${shown}${text.length > from + MAX_VALUE_LENGTH ? '…' : ''}`.toWellFormed() || 'none';
}

/** Long texts are quoted from where they first differ. */
function fromAndTo(before: string, after: string): string {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const isLong = Math.max(before.length, after.length) > MAX_VALUE_LENGTH;
  const from = isLong ? Math.max(0, same - SHOWN_BEFORE_DIFFERENCE) : 0;
  return `${excerpt(before, from)} → ${excerpt(after, from)}`;
}

export function changeLines(context: FieldContext, before: Snapshot, after: Snapshot): Line[] {
  const changes = Object.keys({ ...before, ...after }).flatMap((part): Line[] => {
    const [was = '', is = ''] = [before[part], after[part]];
    if (isDeepStrictEqual(was, is)) return [];
    if (typeof was !== 'string' || typeof is !== 'string') return [[`${part}: changed`]];
    const [from, to] = [was, is].map((value) => personalValue(context, part, value));
    return [
      [`${part}: `, ...(from || to ? [...(from ?? ['none']), ' → ', ...(to ?? ['none'])] : [fromAndTo(was, is)])],
    ];
  });
  return changes.length > 0 ? changes : [['Nothing changed.']];
}

export function valuesInWords(snapshot: Snapshot): string[] {
  return Object.entries(snapshot).map(([part, value]) =>
    typeof value === 'string' ? `${part}: ${excerpt(value)}` : `${part}: changed`,
  );
}

export function fieldsInWords(fields: object): string[] {
  return valuesInWords(Object.fromEntries(loggableFields(fields).map(([name, value]) => [name, String(value)])));
}

export const fieldLines = (context: FieldContext, fields: object): Line[] =>
  loggableFields(fields).map(([name, value]) => [
    `${name}: `,
    ...(personalValue(context, name, typedText(value)) ?? [excerpt(typedText(value))]),
  ]);

export function detailsOf(context: FieldContext, fields: object): Line {
  const details = loggableFields(fields).map(([name, value]): Line => {
    const personal = personalValue(context, name, typedText(value));
    return personal ? [`${name}="`, ...personal, '"'] : [`${name}=${JSON.stringify(value).slice(0, MAX_DETAIL)}`];
  });
  return cutTo(joinLines(details, ' '), MAX_DETAILS);
}

export const wordsOf = (lines: Line[]): Line => cutTo(joinLines(lines, '\n'), MAX_WORDS);

import { isDeepStrictEqual } from 'node:util';
import { loggableFields } from '../../domain/operations/audit.ts';
import type { Snapshot } from './deeds.ts';

const LONGEST_VALUE = 120;
const SHOWN_BEFORE_DIFFERENCE = 20;

function excerpt(text: string, from = 0): string {
  const shown = text.slice(from, from + LONGEST_VALUE).replace(/\s+/g, ' ');
  return `${from > 0 ? '…' : ''}${shown}${text.length > from + LONGEST_VALUE ? '…' : ''}`.toWellFormed() || 'none';
}

/** Long texts are quoted from where they part. */
function fromAndTo(before: string, after: string): string {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const isLong = Math.max(before.length, after.length) > LONGEST_VALUE;
  const from = isLong ? Math.max(0, same - SHOWN_BEFORE_DIFFERENCE) : 0;
  return `${excerpt(before, from)} → ${excerpt(after, from)}`;
}

export function changesInWords(before: Snapshot, after: Snapshot): string[] {
  const changes = Object.keys({ ...before, ...after }).flatMap((part) => {
    const [was = '', is = ''] = [before[part], after[part]];
    if (isDeepStrictEqual(was, is)) return [];
    return `${part}: ${typeof was === 'string' && typeof is === 'string' ? fromAndTo(was, is) : 'changed'}`;
  });
  return changes.length > 0 ? changes : ['Nothing changed.'];
}

export function valuesInWords(snapshot: Snapshot): string[] {
  return Object.entries(snapshot).map(([part, value]) =>
    typeof value === 'string' ? `${part}: ${excerpt(value)}` : `${part}: changed`,
  );
}

export function fieldsInWords(fields: object): string[] {
  return valuesInWords(Object.fromEntries(loggableFields(fields).map(([name, value]) => [name, String(value)])));
}

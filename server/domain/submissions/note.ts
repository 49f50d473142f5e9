// A contestant's own words on a submission, such as the method that made it.

import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { invalid } from '../../base/refusal.ts';

const MAX_NOTE_LENGTH = 200;

/** The page's field. No test case can have this name. */
export const NOTE_FIELD = '_note';

export function readNote(typed = ''): string {
  const note = typed
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toWellFormed();
  if (note.length <= MAX_NOTE_LENGTH) return note;
  throw invalid(say('A note may have {most, number} characters. Shorten it.', { most: MAX_NOTE_LENGTH })).at(
    NOTE_FIELD,
  );
}

/** Sending the same outputs again is how their sender adds a note, or corrects it. */
export function replaceNote({ db }: App, submissionId: number, senderId: number, note: string): void {
  if (note) db.run('UPDATE submissions SET note = ? WHERE id = ? AND sender_id = ?', note, submissionId, senderId);
}

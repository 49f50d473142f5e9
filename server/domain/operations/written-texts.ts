// Where the judge keeps what people wrote.

import type { App } from '../../base/app.ts';
import { IS_WRITTEN } from '../messages/messages.ts';
import { rowsNewestFirst } from './rows-newest-first.ts';

/** The entries of the account `@id` in which nobody else is left. */
export const OWN_ENTRIES = `SELECT contestant_id FROM members m WHERE user_id = @id AND NOT EXISTS (SELECT 1 FROM members o
  JOIN users ON users.id = o.user_id WHERE o.contestant_id = m.contestant_id AND o.user_id <> @id AND NOT erased)`;

const OWN_MESSAGE = `m.user_id IS @id OR (m.contestant_id IS NOT NULL AND (m.contestant_id IN (${OWN_ENTRIES})
  OR (SELECT user_id FROM questions WHERE id = m.question_id) IS @id))`;

interface Source {
  kind: 'question' | 'message' | 'reason' | 'note' | 'team name' | 'audit log';
  /** Gives each row's `id`, `contestId` and `text`, and whether it `goesWithAccount` `@id` in any case. */
  read: string;
  /** Sets the text of the row `@id` to `@text`. */
  write: string;
}

const SOURCES: Source[] = [
  {
    kind: 'question',
    read: 'SELECT id, contest_id AS contestId, text, user_id = @id AS goesWithAccount FROM questions',
    write: 'UPDATE questions SET text = @text WHERE id = @id',
  },
  {
    kind: 'message',
    read: `SELECT id, contest_id AS contestId, iif(${IS_WRITTEN} OR phrases ->> '$[0].code' = 'withdrawn', phrases ->> '$[0].text', NULL) AS text,
      ${OWN_MESSAGE} AS goesWithAccount FROM messages m`,
    write: "UPDATE messages SET phrases = json_set(phrases, '$[0].text', @text) WHERE id = @id",
  },
  {
    kind: 'reason',
    read: `SELECT id, contest_id AS contestId, phrases ->> '$[0].reason' AS text, ${OWN_MESSAGE} AS goesWithAccount
      FROM messages m`,
    write: "UPDATE messages SET phrases = json_set(phrases, '$[0].reason', @text) WHERE id = @id",
  },
  {
    kind: 'reason',
    read: `SELECT h.id, contest_id AS contestId, phrases ->> '$[0].reason' AS text, c.id IN (${OWN_ENTRIES}) AS goesWithAccount
      FROM held_notices h CROSS JOIN contestants c ON c.id = h.contestant_id`,
    write: "UPDATE held_notices SET phrases = json_set(phrases, '$[0].reason', @text) WHERE id = @id",
  },
  {
    kind: 'reason',
    read: `SELECT submission_id AS id, c.contest_id AS contestId, reason AS text, sender_id = @id AS goesWithAccount
      FROM set_aside CROSS JOIN submissions s ON s.id = submission_id CROSS JOIN contestants c ON c.id = s.contestant_id`,
    write: 'UPDATE set_aside SET reason = @text WHERE submission_id = @id',
  },
  {
    kind: 'reason',
    read: `SELECT a.id, contest_id AS contestId, reason AS text, c.id IN (${OWN_ENTRIES}) AS goesWithAccount
      FROM adjustments a CROSS JOIN contestants c ON c.id = a.contestant_id`,
    write: 'UPDATE adjustments SET reason = @text WHERE id = @id',
  },
  {
    kind: 'note',
    read: "SELECT id, contest_id AS contestId, nullif(note, '') AS text, sender_id = @id AS goesWithAccount FROM submissions",
    write: 'UPDATE submissions SET note = @text WHERE id = @id',
  },
  {
    kind: 'team name',
    read: `SELECT id, contest_id AS contestId, team_name AS text, id IN (${OWN_ENTRIES}) AS goesWithAccount FROM contestants`,
    // The id keeps two blanked names apart.
    write: "UPDATE contestants SET team_name = @text || ' ' || id WHERE id = @id",
  },
  {
    kind: 'audit log',
    read: `SELECT id, NULL AS contestId, iif(is_detail, NULL, text) AS text, owner_id IS @id AS goesWithAccount
      FROM audit_quotes`,
    write: 'UPDATE audit_quotes SET text = @text WHERE id = @id',
  },
];

/** A row that holds a text. */
export interface Place {
  source: Source;
  id: number;
  contestId: number | null;
}

type Row = Omit<Place, 'source'> & { text: string | null; goesWithAccount: 0 | 1 };

/** The text is null where a row has none that would outlast the account. Such rows are given too, so that a reader can pause. */
export function* writtenTexts(app: App, accountId: number): Iterable<{ place: Place; text: string | null }> {
  for (const source of SOURCES) {
    for (const { text, goesWithAccount, ...row } of rowsNewestFirst<Row>(app, source.read, { id: accountId }))
      yield { place: { source, ...row }, text: goesWithAccount ? null : text };
  }
}

/** Does nothing if the row no longer holds `before`. */
export function replaceText({ db }: App, { source, id }: Place, before: string, text: string): void {
  const isUnchanged = `SELECT 1 FROM (${source.read}) WHERE id = @row AND text = @before`;
  if (db.exists(isUnchanged, { id: 0, row: id, before })) db.run(source.write, { id, text });
}

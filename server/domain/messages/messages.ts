import { phrased, type StoredText } from '../../../common/words/phrases.ts';
import type { Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';

export interface Message {
  id: number;
  text: Text;
  sentAt: number;
  toAll: 0 | 1;
  /** Empty unless the message went to everybody in one group. */
  group: string;
  /** The question that the message answers. */
  question: string | null;
  corrected: 0 | 1;
}

interface SentMessage extends Message {
  /** The account's username or the team's name, if the message went to just one. */
  recipient: string | null;
  /** Staff wrote the message, and so can correct or withdraw it. */
  isWritten: 0 | 1;
}

/** A message goes to one account, one contestant's members, one group, or else everybody in the contest. */
export interface Recipient {
  contestId: number;
  userId?: number;
  contestantId?: number;
  group?: string;
}

/** An account, with the contestant that it is a member of. */
export type Reader = Required<Recipient>;

export function sendMessage(
  app: App,
  to: Recipient,
  phrases: StoredText[],
  { questionId = null, corrected = 0 }: { questionId?: number | null; corrected?: 0 | 1 } = {},
): void {
  const { contestId, userId = null, contestantId = null, group = '' } = to;
  const sql = `INSERT INTO messages (contest_id, user_id, contestant_id, question_id, corrected, phrases, sent_at, group_name)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)`;
  app.db.run(sql, contestId, userId, contestantId, questionId, corrected, JSON.stringify(phrases), app.clock(), group);
}

const forReader = (after: string): string =>
  [
    "user_id IS NULL AND contestant_id IS NULL AND group_name IN ('', @group)",
    'user_id = @userId AND contestant_id IS NULL',
    'user_id IS NULL AND contestant_id = @contestantId',
  ]
    .map((recipient) => `SELECT * FROM messages WHERE contest_id = @contestId AND ${recipient} AND id > ${after}`)
    .join(' UNION ALL ');

/** A row is read with its stored phrases in the place of its text. */
const worded = <Row extends { text: Text }>(row: Row): Row => ({ ...row, text: phrased(JSON.parse(`${row.text}`)) });

const COLUMNS = `m.id, m.phrases AS text, m.sent_at AS sentAt, coalesce(m.user_id, m.contestant_id) IS NULL AS toAll,
  m.group_name AS "group", q.text AS question, m.corrected`;

export const IS_WRITTEN = "m.phrases ->> '$[0].code' = 'text'";

/** A reader's messages, newest first. */
export function messagesFor({ db }: App, reader: Reader, limit: number, offset: number): Message[] {
  const sql = `SELECT ${COLUMNS} FROM (${forReader('0')}) m LEFT JOIN questions q ON q.id = m.question_id
    ORDER BY m.id DESC LIMIT @limit OFFSET @offset`;
  return db.all<Message>(sql, { limit, offset, ...reader }).map(worded);
}

/** The group of the account `u` in the contest `@contestId`. */
export const GROUP_OF_ACCOUNT = `(SELECT group_name FROM members JOIN contestants ON contestants.id = members.contestant_id
  WHERE members.user_id = u.id AND members.contest_id = @contestId)`;

/** Whether a group is among `@groups`, a list as JSON, which is null for all. */
export const isAmongGroups = (group: string): string =>
  `(@groups IS NULL OR ${group} IN (SELECT value FROM json_each(@groups)))`;

/** Newest first, each with whom it went to. With `groups`, those to everybody and to them. */
export function messagesSent(
  { db }: App,
  contestId: number,
  groups: string[] | null,
  limit: number,
  offset: number,
): SentMessage[] {
  const sql = `SELECT ${COLUMNS}, ${IS_WRITTEN} AS isWritten,
      coalesce(u.username, (SELECT coalesce(team_name, username) FROM named_contestants WHERE id = m.contestant_id)) AS recipient
    FROM messages m LEFT JOIN users u ON u.id = m.user_id LEFT JOIN questions q ON q.id = m.question_id
    WHERE m.contest_id = @contestId AND ((toAll AND m.group_name = '') OR ${isAmongGroups(
      `coalesce(${GROUP_OF_ACCOUNT}, (SELECT group_name FROM contestants WHERE id = m.contestant_id), m.group_name)`,
    )}) ORDER BY m.id DESC LIMIT @limit OFFSET @offset`;
  return db.all<SentMessage>(sql, { contestId, groups: groups && JSON.stringify(groups), limit, offset }).map(worded);
}

/** Undefined if the message has been deleted. */
export function findMessage({ db }: App, id: number): (Reader & { text: Text }) | undefined {
  const sql = `SELECT contest_id AS contestId, coalesce(user_id, 0) AS userId, coalesce(contestant_id, 0) AS contestantId,
    group_name AS "group", phrases AS text FROM messages WHERE id = ?`;
  const row = db.get<Reader & { text: Text }>(sql, id);
  return row && worded(row);
}

export interface Unread {
  count: number;
  /** The text of the newest unread message. */
  text: Text;
}

const READ_UP_TO = 'coalesce((SELECT up_to FROM messages_read WHERE contest_id = @contestId AND user_id = @userId), 0)';
// SQLite takes a bare column from the row that has the maximum.
const UNREAD = `SELECT count(*) AS count, max(id), phrases AS text FROM (${forReader(READ_UP_TO)})`;

export function unreadOf(app: App, reader: Reader): Unread | null {
  const unread = app.db.get<Unread>(UNREAD, reader);
  return unread?.count ? worded({ count: unread.count, text: unread.text }) : null;
}

export function markRead({ db }: App, { contestId, userId }: Reader, upTo: number): Promise<unknown> {
  const sql = `INSERT INTO messages_read (contest_id, user_id, up_to) VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET up_to = excluded.up_to WHERE excluded.up_to > up_to`;
  return db.sharedTransaction(() => db.run(sql, contestId, userId, upTo));
}

// A lesson is any contest whose join code makes accounts.
import type { App } from '../../base/app.ts';
import { CONTEST_COLUMNS, type Contest } from './contests.ts';
import { groupWithCode } from './groups.ts';
import { plainCode } from './join.ts';

const LESSONS = `SELECT ${CONTEST_COLUMNS} FROM contests WHERE join_by_name AND NOT deleted`;

/** What a join code leads to. A group's own code leads into that group. */
export interface Invitation {
  lesson: Contest;
  group?: string | undefined;
}

export function invitationOf(app: App, typed: string): Invitation | undefined {
  const code = plainCode(typed.normalize('NFKC'));
  const sql = `${LESSONS} AND (replace(join_code, '-', '') = @code
    OR EXISTS (SELECT 1 FROM group_codes WHERE contest_id = contests.id AND replace(code, '-', '') = @code))`;
  const lesson = app.db.get<Contest>(sql, { code });
  return lesson && { lesson, group: groupWithCode(app, lesson, (one) => plainCode(one) === code) };
}

/** The newest lessons that have not ended. */
export const openLessons = ({ db, clock }: App, limit: number): Contest[] =>
  db.all<Contest>(`${LESSONS} AND coalesce(end_at > ?, 1) ORDER BY id DESC LIMIT ?`, clock(), limit);

/** Leaves out staff, and those who have not used their slip yet. */
export const countJoined = ({ db }: App, { id }: Contest): number =>
  db.number(
    `SELECT count(*) FROM members JOIN users ON users.id = user_id JOIN contestants ON contestants.id = contestant_id
      WHERE members.contest_id = ? AND has_signed_in AND NOT erased AND trial_from IS NULL`,
    id,
  );

export const hasOpenLesson = (app: App): boolean => openLessons(app, 1).length > 0;

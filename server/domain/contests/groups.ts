import type { App } from '../../base/app.ts';
import { textLine } from '../../base/fields.ts';
import { caseless } from '../../base/plain-text.ts';
import { conflict } from '../../base/refusal.ts';
import { readableSecret } from '../accounts/passwords.ts';
import type { Contest } from './contests.ts';

export const groupName = textLine(100);

const MAX_GROUPS = 1000;

export interface Group {
  name: string;
  contestants: number;
  /** Whoever joins with this code is put in the group. */
  code: string | null;
}

/** The name as the contest spells it, which is how it is stored everywhere. An unknown name is returned as it is. */
export function groupNamed({ db }: App, { id }: Pick<Contest, 'id'>, typed: string): string {
  const sql = 'SELECT name FROM group_spellings WHERE contest_id = ? AND caseless_name = ?';
  return typed && (db.column<string>(sql, id, caseless(typed))[0] ?? typed);
}

const IS_IN_USE = `SELECT 1 FROM contestants WHERE contest_id = @id AND group_name = @name
  UNION ALL SELECT 1 FROM group_codes WHERE contest_id = @id AND group_name = @name
  UNION ALL SELECT 1 FROM staff, json_each(group_names) WHERE contest_id = @id AND value = @name
  UNION ALL SELECT 1 FROM messages WHERE contest_id = @id AND group_name = @name`;

/** Returns the spelling to store: the one that the contest uses, if it still does. A blank name is no group. */
export function addGroup(app: App, contest: Pick<Contest, 'id'>, typed: string): string {
  const key = caseless(typed);
  if (!key) return '';
  const name = groupNamed(app, contest, typed);
  if (name !== typed && app.db.exists(IS_IN_USE, { id: contest.id, name })) return name;
  app.db.run('REPLACE INTO group_spellings VALUES (?, ?, ?)', contest.id, key, typed);
  return typed;
}

export function groupsOf({ db }: App, contest: Contest): Group[] {
  const sql = `SELECT name, sum(contestants) AS contestants, max(code) AS code FROM (
      SELECT group_name AS name, count(*) AS contestants, NULL AS code FROM contestants WHERE contest_id = @id AND group_name > '' GROUP BY 1
      UNION ALL SELECT group_name, 0, code FROM group_codes WHERE contest_id = @id)
    GROUP BY name ORDER BY name LIMIT ${MAX_GROUPS}`;
  return db.all<Group>(sql, { id: contest.id });
}

/** A group's join code, which is the same on every call. */
export function groupCode(app: App, contest: Contest, typed: string): string {
  const { db } = app;
  const name = addGroup(app, contest, typed);
  const [code] = db.column<string>(
    'SELECT code FROM group_codes WHERE contest_id = ? AND group_name = ? ORDER BY code DESC',
    contest.id,
    name,
  );
  if (code) return code;
  if (db.number('SELECT count(*) FROM group_codes WHERE contest_id = ?', contest.id) >= MAX_GROUPS)
    throw conflict(`A contest is limited to ${MAX_GROUPS} groups with codes.`);
  const fresh = readableSecret(2);
  db.run('INSERT INTO group_codes VALUES (?, ?, ?)', contest.id, name, fresh);
  return fresh;
}

export const hasGroupCodes = ({ db }: App, { id }: Contest): boolean =>
  db.exists('SELECT 1 FROM group_codes WHERE contest_id = ?', id);

export function groupWithCode({ db }: App, { id }: Contest, fits: (code: string) => boolean): string | undefined {
  const codes = db.all<{ name: string; code: string }>(
    'SELECT group_name AS name, code FROM group_codes WHERE contest_id = ?',
    id,
  );
  return codes.find(({ code }) => fits(code))?.name;
}

export function putInGroup(app: App, contestId: number, contestantId: number, typed: string): void {
  const group = addGroup(app, { id: contestId }, typed);
  const sql = 'UPDATE contestants SET group_name = @group WHERE id = @contestantId AND group_name <> @group';
  app.db.run(sql, { group, contestantId });
}

export function accountsInGroup({ db }: App, contestId: number, group: string): number[] {
  const sql =
    'SELECT user_id FROM contestants c CROSS JOIN members ON contestant_id = id WHERE c.contest_id = ? AND group_name = ?';
  return db.column<number>(sql, contestId, group);
}

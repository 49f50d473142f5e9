import { teamIdIn } from '../../../common/team-usernames.ts';
import type { App } from '../../base/app.ts';
import { folded } from '../../base/plain-text.ts';
import { notFound } from '../../base/refusal.ts';
import { may, mayEdit, staffRolesOf } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { type Contest, problemsOf } from './contests.ts';

/** An entry in a contest. Its members are accounts. Unless it is a team, it goes by its founder's names. */
export interface Contestant {
  id: number;
  founderId: number;
  username: string;
  name: string;
  affiliation: string;
  /** The founder's role. */
  role: User['role'];
  group: string;
  hidden: boolean;
  extraTime: number;
  /** When the contestant started their individual clock. */
  startedAt: number | null;
  /** Extra minutes, by problem id. */
  extensions: Readonly<Record<number, number>>;
  storedBytes: number;
  storedOutputs: number;
  /** The code for joining the team. Null unless the contestant is a team. */
  teamCode: string | null;
  hasSeenProblem: boolean;
}

/** Names one contestant's work on one problem. */
export interface ContestantProblem {
  contestId: number;
  contestantId: number;
  problemId: number;
}

/** The id of a contestant who is not entered yet, and so has nothing. */
export const NOBODY = 0;

const CONTESTANTS = `SELECT id, founder_id AS founderId, username, name, affiliation, role, hidden AS "hidden [boolean]",
  extra_time AS extraTime, extensions AS "extensions [json]", team_code AS teamCode, started_at AS startedAt,
  has_seen_problem AS "hasSeenProblem [boolean]", stored_bytes AS storedBytes, stored_outputs AS storedOutputs,
  group_name AS "group" FROM named_contestants`;
const OF_MEMBER = `${CONTESTANTS} WHERE id = (SELECT contestant_id FROM members WHERE contest_id = ? AND user_id = ?)`;
const BY_ID = `${CONTESTANTS} WHERE id = ?`;

/** The contestant that this account is a member of. */
export function contestantOf({ db }: App, contestId: number, userId: number): Contestant | null {
  return db.get<Contestant>(OF_MEMBER, contestId, userId) ?? null;
}

/** Undefined if the contestant has been removed, as may happen while work waits. */
export const findContestant = ({ db }: App, id: number): Contestant | undefined => db.get<Contestant>(BY_ID, id);

export const findContestants = ({ db }: App, ids: number[]): Contestant[] =>
  db.all<Contestant>(`${CONTESTANTS} WHERE id IN (SELECT value FROM json_each(?))`, JSON.stringify(ids));

export const goneAmong = ({ db }: App, ids: number[]): number[] =>
  db.column('SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM contestants)', JSON.stringify(ids));

export function contestantById(app: App, id: number): Contestant {
  return findContestant(app, id) ?? notFound('contestant');
}

const teamWhere = ({ db }: App, { id }: Contest, condition: string, value: string | number): Contestant | undefined =>
  db.get<Contestant>(`${CONTESTANTS} WHERE contest_id = ? AND ${condition}`, id, value);

export const teamWithCode = (app: App, contest: Contest, code: string): Contestant | undefined =>
  teamWhere(app, contest, 'team_code = ?', code);

export const teamWithUsername = (app: App, contest: Contest, username: string): Contestant | undefined =>
  teamWhere(app, contest, 'team_name IS NOT NULL AND id = ?', teamIdIn(username) ?? NOBODY);

export function membersOf({ db }: App, contestantId: number): Pick<User, 'username' | 'name'>[] {
  return db.all(
    'SELECT username, name FROM members JOIN users ON id = user_id WHERE contestant_id = ? ORDER BY id',
    contestantId,
  );
}

/** Deletes a contestant that has no submissions, with all of its other rows. */
export function dropEntry({ db }: App, id: number): void {
  db.run('DELETE FROM copies WHERE owner_id = ?', id);
  const tables = ['opened_hints', 'personal_inputs', 'attempts', 'adjustments', 'messages', 'held_notices', 'members'];
  for (const table of tables) db.run(`DELETE FROM ${table} WHERE contestant_id = ?`, id);
  db.run('DELETE FROM contestants WHERE id = ?', id);
}

export function contestantIds({ db }: App, contestId: number): number[] {
  return db.column<number>('SELECT id FROM contestants WHERE contest_id = ?', contestId);
}

export function countContestants({ db }: App, contestId: number): number {
  return db.number('SELECT count(*) FROM contestants WHERE contest_id = ?', contestId);
}

export function searchContestants(
  { db }: App,
  contestId: number,
  search: string,
  limit: number,
  offset: number,
): Contestant[] {
  const sql = `${CONTESTANTS} c WHERE contest_id = @contestId
    AND (instr(folded(username || ' ' || name || ' ' || affiliation || ' ' || group_name), @search) OR (team_name IS NOT NULL AND EXISTS (
      SELECT 1 FROM members JOIN users u ON u.id = user_id WHERE contestant_id = c.id AND instr(folded(u.username || ' ' || u.name), @search))))
    ORDER BY founder_id LIMIT @limit OFFSET @offset`;
  return db.all<Contestant>(sql, { contestId, search: folded(search), limit, offset });
}

export function withMoreTime({ db }: App, contestId: number): Contestant[] {
  return db.all(`${CONTESTANTS} WHERE contest_id = ? AND (extra_time > 0 OR extensions <> '{}')`, contestId);
}

export function memberIds({ db }: App, contestantId: number): number[] {
  return db.column<number>('SELECT user_id FROM members WHERE contestant_id = ?', contestantId);
}

/** Whether all of a contestant's members have been erased. */
export const isErased = ({ db }: App, contestantId: number): boolean =>
  !db.exists(
    'SELECT 1 FROM members JOIN users ON users.id = user_id WHERE contestant_id = ? AND NOT erased',
    contestantId,
  );

/** A contest's staff are never ranked in it. Others who can read the answers are ranked only in endless practice. */
export function isTrialEntrant(app: App, contest: Contest, user: User): boolean {
  const knowsAnswers = may(user, 'administer') || problemsOf(app, contest).some((problem) => mayEdit(user, problem));
  return (knowsAnswers && (contest.endAt !== null || contest.joinByName)) || contest.id in staffRolesOf(user);
}

/** Returns the id of the account's contestant, which is made unless it is a member of one already. */
export function enter(app: App, contest: Contest, user: User): number {
  const { db } = app;
  const entered = db.number(
    'SELECT contestant_id FROM members WHERE contest_id = ? AND user_id = ?',
    contest.id,
    user.id,
  );
  if (entered) return entered;
  const hidden = Number(isTrialEntrant(app, contest, user));
  return db.transaction(() => {
    const sql = 'INSERT INTO contestants (contest_id, founder_id, hidden, trial_from) VALUES (?, ?, ?, ?)';
    const contestantId = db.insert(sql, contest.id, user.id, hidden, hidden ? 0 : null);
    db.run(
      'INSERT INTO members (user_id, contest_id, contestant_id) VALUES (?, ?, ?)',
      user.id,
      contest.id,
      contestantId,
    );
    return contestantId;
  });
}

import type { App } from '../../base/app.ts';
import { notFound } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { publish } from '../events.ts';
import type { Contest } from './contests.ts';

/** One entry in one contest. Its members are accounts, and it goes by its founder's names. */
export interface Contestant {
  id: number;
  founderId: number;
  username: string;
  name: string;
  affiliation: string;
  /** Its founder's. */
  role: User['role'];
  group: string;
  hidden: 0 | 1;
  extraTime: number;
  /** When they started a clock of their own. */
  startedAt: number | null;
  storedBytes: number;
}

/** Names one contestant's work on one problem. */
export interface ContestantProblem {
  contestId: number;
  contestantId: number;
  problemId: number;
}

/** The id of a contestant who is not entered yet, and so has nothing. */
export const NOBODY = 0;

const CONTESTANTS = `SELECT id, founder_id AS founderId, username, name, affiliation, role, hidden, extra_time AS extraTime,
  started_at AS startedAt, stored_bytes AS storedBytes, group_name AS "group" FROM named_contestants`;
const OF_MEMBER = `${CONTESTANTS} WHERE id = (SELECT contestant_id FROM members WHERE contest_id = ? AND user_id = ?)`;
const BY_ID = `${CONTESTANTS} WHERE id = ?`;

/** The one that this account is a member of. */
export function contestantOf({ db }: App, contestId: number, userId: number): Contestant | null {
  return db.get<Contestant>(OF_MEMBER, contestId, userId) ?? null;
}

/** For work that has waited, in which they may have been removed. */
export const findContestant = ({ db }: App, id: number): Contestant | undefined => db.get<Contestant>(BY_ID, id);

export function contestantById(app: App, id: number): Contestant {
  return findContestant(app, id) ?? notFound('contestant');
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
  const sql = `${CONTESTANTS} WHERE contest_id = ? AND instr(lower(username || ' ' || name || ' ' || affiliation || ' ' || group_name), lower(?))
    ORDER BY founder_id LIMIT ? OFFSET ?`;
  return db.all<Contestant>(sql, contestId, search, limit, offset);
}

export function withMostExtraTime({ db }: App, contestId: number): Contestant | undefined {
  return db.get(`${CONTESTANTS} WHERE contest_id = ? AND extra_time > 0 ORDER BY extra_time DESC LIMIT 1`, contestId);
}

export function memberIds({ db }: App, contestantId: number): number[] {
  return db.column<number>('SELECT user_id FROM members WHERE contestant_id = ?', contestantId);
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
  // Whoever can read the answers is ranked only where nothing is at stake.
  const hidden = Number(may(user, 'administer') && contest.endAt !== null);
  return db.transaction(() => {
    const sql = 'INSERT INTO contestants (contest_id, founder_id, hidden) VALUES (?, ?, ?)';
    const contestantId = db.insert(sql, contest.id, user.id, hidden);
    db.run(
      'INSERT INTO members (user_id, contest_id, contestant_id) VALUES (?, ?, ?)',
      user.id,
      contest.id,
      contestantId,
    );
    publish(app, 'contestant', { contestId: contest.id, contestantId });
    return contestantId;
  });
}

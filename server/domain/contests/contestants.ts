import { type App, publish } from '../../base/app.ts';
import type { User } from '../accounts/users.ts';
import type { Contest } from './contests.ts';

/** One account's entry in one contest. */
export interface Contestant {
  hidden: 0 | 1;
  extraTime: number;
  storedBytes: number;
}

export function findContestant({ db }: App, contestId: number, userId: number): Contestant | null {
  const sql = `SELECT hidden, extra_time AS extraTime, stored_bytes AS storedBytes FROM contestants
    WHERE contest_id = ? AND user_id = ?`;
  return db.get<Contestant>(sql, contestId, userId) ?? null;
}

/** Does nothing for somebody who is in already. */
export function enter(app: App, contest: Contest, user: User): void {
  // Admins can read the answers, so they are ranked only where nothing is at stake.
  const hidden = Number(user.role === 'admin' && contest.endAt !== null);
  const sql = 'INSERT OR IGNORE INTO contestants (contest_id, user_id, hidden) VALUES (?, ?, ?)';
  if (app.db.run(sql, contest.id, user.id, hidden))
    publish(app, 'contestant', { contestId: contest.id, userId: user.id });
}

// Mail is owed in the database until the operator's server has taken it.

import type { App } from '../../base/app.ts';

export type Purpose = 'confirmation' | 'reset' | 'invitation' | 'trial';

export interface Mail {
  purpose: Purpose;
  address: string;
  /** The code of its reader's language. */
  language: string;
  userId?: number | null;
  contestId?: number | null;
}

/** Call it in the transaction that makes the mail necessary. */
export function enqueueMail({ db, clock }: App, mail: Mail): void {
  const sql = `INSERT INTO mail (purpose, address, language, user_id, contest_id, created_at, next_try_at)
    VALUES (@purpose, @address, @language, @userId, @contestId, @now, @now)`;
  db.run(sql, { ...mail, userId: mail.userId ?? null, contestId: mail.contestId ?? null, now: clock() });
}

export interface FailedMail extends Pick<Mail, 'purpose' | 'address'> {
  error: string;
  createdAt: number;
  /** Null once it is given up. */
  nextTryAt: number | null;
}

/** Newest first. */
export function failedMail({ db }: App, limit: number): FailedMail[] {
  const sql = `SELECT purpose, address, error, created_at AS createdAt, next_try_at AS nextTryAt FROM mail
    WHERE error <> '' ORDER BY id DESC LIMIT ?`;
  return db.all(sql, limit);
}

export const countMail = ({ db }: App): { untried: number; failed: number } => ({
  untried: db.number('SELECT count(*) FROM mail WHERE tries = 0'),
  failed: db.number("SELECT count(*) FROM mail WHERE error <> ''"),
});

export function retryFailedMail({ db, clock }: App): number {
  return db.run("UPDATE mail SET next_try_at = @now, created_at = @now, tries = 0 WHERE error <> ''", { now: clock() });
}

export const discardFailedMail = ({ db }: App): number => db.run("DELETE FROM mail WHERE error <> ''");

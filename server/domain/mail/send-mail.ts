import type { App } from '../../base/app.ts';
import type { MailSettings } from '../../base/mail-settings.ts';
import { retryDelay, startOutbox } from '../../base/outbox.ts';
import { isRefusedForGood, sendLetter } from '../../base/smtp.ts';
import { writeLetter } from './letters.ts';
import type { Mail } from './owed-mail.ts';

const DAY_MS = 24 * 3600_000;
const KEPT_AFTER_FAILING_MS = 7 * DAY_MS;
const MAX_ERROR_LENGTH = 300;

type DueMail = Mail & { id: number; tries: number; createdAt: number };

const NEXT = `SELECT id, purpose, address, language, user_id AS userId, contest_id AS contestId, tries,
  created_at AS createdAt FROM mail WHERE (purpose = 'invitation') = ? AND next_try_at <= ? ORDER BY next_try_at, id LIMIT 1`;

function recordFailure(
  { db, clock, log }: App,
  { id, purpose, userId, tries, createdAt }: DueMail,
  error: unknown,
): void {
  const { message, code } = error as NodeJS.ErrnoException;
  // The server's message may repeat the address, which belongs in no log.
  log.warn({ purpose, code }, 'A mail could not be sent. Admin → Site says why');
  const isGivenUp = isRefusedForGood(error) || clock() > createdAt + DAY_MS;
  const sql = 'UPDATE mail SET tries = tries + 1, error = ?, next_try_at = ? WHERE id = ?';
  if (isGivenUp && userId) db.run('DELETE FROM mail_links WHERE user_id = ? AND purpose = ?', userId, purpose);
  db.run(sql, message.slice(0, MAX_ERROR_LENGTH), isGivenUp ? null : clock() + retryDelay(tries + 1), id);
}

async function sendNext(app: App, settings: MailSettings): Promise<boolean> {
  const { db, clock } = app;
  // Somebody is waiting for any other mail, so a roster's invitations come last.
  const mail = db.get<DueMail>(NEXT, 0, clock()) ?? db.get<DueMail>(NEXT, 1, clock());
  if (!mail) return false;
  // The links are on disk before they leave, so that they work even if the judge is killed just then.
  const letter = await db.sharedTransaction(() => writeLetter(app, mail, settings.site));
  try {
    if (letter) await sendLetter(settings, letter);
  } catch (error) {
    recordFailure(app, mail, error);
    return true;
  }
  await db.sharedTransaction(() => db.run('DELETE FROM mail WHERE id = ?', mail.id));
  return true;
}

/** Returns a function that stops it. */
export function startSendingMail(app: App): () => void {
  const { mail } = app.settings;
  app.db.run('DELETE FROM mail WHERE next_try_at IS NULL AND created_at < ?', app.clock() - KEPT_AFTER_FAILING_MS);
  if (!mail) return () => {};
  // The operator may have restarted the judge to mend the settings.
  app.db.run('UPDATE mail SET next_try_at = @now WHERE next_try_at > @now', { now: app.clock() });
  return startOutbox(app, () => sendNext(app, mail));
}

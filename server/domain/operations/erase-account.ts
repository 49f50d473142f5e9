import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { ownAddressesOf } from '../accounts/addresses.ts';
import { clearSecondFactor } from '../accounts/second-factor.ts';
import { identifiersOf, refuseIfErased, type User } from '../accounts/users.ts';
import { eraseFeeds } from '../exports/feed-epochs.ts';
import { forgetDrawings } from '../owed-jobs.ts';
import { forgetRostersNaming } from '../rosters/batches.ts';
import { blankMentions, type Mention } from './erase-mentions.ts';
import { deleteSubmissions } from './remove-contestant.ts';
import { OWN_ENTRIES } from './written-texts.ts';

// Verdicts and values stay, under an anonymous row, so that others' ranks and points stand.

const LISTED = 'IN (SELECT value FROM json_each(?))';
const ERASED = 'Erased';

function eraseSubmissions(app: App, user: User): void {
  const { db } = app;
  const ids = JSON.stringify(db.column<number>('SELECT id FROM submissions WHERE sender_id = ?', user.id));
  const judgings = `SELECT id FROM judgings WHERE submission_id ${LISTED}`;
  db.run(
    `INSERT INTO to_wipe (blob) SELECT output_hash FROM outputs WHERE submission_id ${LISTED}
      UNION SELECT source_hash FROM submissions WHERE id ${LISTED} AND source_hash IS NOT NULL
      UNION SELECT picture_hash FROM results WHERE judging_id IN (${judgings}) AND picture_hash IS NOT NULL`,
    ...[ids, ids, ids],
  );
  forgetDrawings(app, `submission_id ${LISTED}`, ids);
  // Submissions with no verdict yet have no result to keep.
  deleteSubmissions(
    app,
    db.column(`SELECT submission_id FROM judgings WHERE submission_id ${LISTED} AND current AND verdict IS NULL`, ids),
  );
  db.run(
    `UPDATE submissions SET erased = 1, source_hash = NULL, source_name = NULL, note = '' WHERE id ${LISTED}`,
    ids,
  );
  db.run(`UPDATE outputs SET output_hash = '', file_name = '' WHERE submission_id ${LISTED}`, ids);
  db.run(
    `UPDATE results SET phrases = '[]', admin_message = '', difference = NULL, picture_hash = NULL, picture_name = NULL
      WHERE judging_id IN (${judgings})`,
    ids,
  );
  db.run(`DELETE FROM visualiser_faults WHERE judging_id IN (${judgings})`, ids);
  db.run(`UPDATE set_aside SET reason = ? WHERE submission_id ${LISTED}`, ERASED, ids);
  for (const table of ['copies', 'fingerprints']) db.run(`DELETE FROM ${table} WHERE submission_id ${LISTED}`, ids);
}

/** A reply to everybody stays, without its question. */
function eraseQuestions({ db }: App, { id }: User): void {
  const asked = 'SELECT id FROM questions WHERE user_id = @id';
  db.run(`DELETE FROM messages WHERE user_id = @id OR (contestant_id IS NOT NULL AND question_id IN (${asked}))`, {
    id,
  });
  db.run(`UPDATE messages SET question_id = NULL WHERE question_id IN (${asked})`, { id });
  db.run('DELETE FROM questions WHERE user_id = ?', id);
}

function eraseEntries({ db }: App, { id }: User): void {
  const sql = `SELECT id, team_name AS team FROM contestants WHERE id IN (${OWN_ENTRIES})`;
  const entries = db.all<{ id: number; team: string | null }>(sql, { id });
  for (const entry of entries) {
    for (const table of ['messages', 'held_notices', 'opened_hints'])
      db.run(`DELETE FROM ${table} WHERE contestant_id = ?`, entry.id);
    db.run('UPDATE adjustments SET reason = ? WHERE contestant_id = ?', ERASED, entry.id);
    if (entry.team) db.run("UPDATE contestants SET team_name = 'Erased team ' || id WHERE id = ?", entry.id);
  }
}

function eraseMail(app: App, user: User): void {
  const addresses = JSON.stringify([identifiersOf(app, user).email, ...Object.values(ownAddressesOf(app, user))]);
  const former = 'IN (SELECT text FROM former_names WHERE user_id = ?)';
  app.db.run(`DELETE FROM mail WHERE user_id IS NULL AND (address ${LISTED} OR address ${former})`, addresses, user.id);
  for (const table of ['mail', 'mail_links', 'own_addresses', 'roster_addresses'])
    app.db.run(`DELETE FROM ${table} WHERE user_id = ?`, user.id);
}

export function refuseErasing(actor: User, user: User): void {
  if (user.id === actor.id) throw conflict('You cannot erase your own account. Ask another admin.');
  refuseIfErased(user);
}

/** When this returns, no page shows the account's data. `wipeErased` then removes it from the disk. */
export function eraseAccount(app: App, actor: User, user: User, blanked: Mention[] = []): void {
  const { db } = app;
  refuseErasing(actor, user);
  db.transaction(() => {
    blankMentions(app, blanked);
    eraseMail(app, user);
    clearSecondFactor(app, user.id);
    db.run(
      `UPDATE users SET username = '_erased' || id, name = 'Erased account', affiliation = '', roster_id = '', email = '',
        login_id = '', password_digest = '', role = 'contestant', disabled = 1, erased = 1 WHERE id = ?`,
      user.id,
    );
    for (const table of [
      'tokens',
      'identities',
      'staff',
      'messages_read',
      'former_names',
      'saved_code',
      'consents',
      'lms_students',
      'lms_marks',
    ])
      db.run(`DELETE FROM ${table} WHERE user_id = ?`, user.id);
    db.run('DELETE FROM audit_quotes WHERE owner_id = ?', user.id);
    eraseSubmissions(app, user);
    eraseQuestions(app, user);
    eraseEntries(app, user);
    forgetRostersNaming(app, user);
    eraseFeeds(app);
    db.run("INSERT INTO to_wipe (blob) VALUES ('')");
  });
}

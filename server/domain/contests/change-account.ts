import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { ownAddressesOf } from '../accounts/addresses.ts';
import { may } from '../accounts/permissions.ts';
import { correctIdentifiers } from '../accounts/roster-identifiers.ts';
import { refuseIfErased, refuseTaken, type User } from '../accounts/users.ts';
import { type Contestant, contestantById } from './contestants.ts';
import { type Contest, contestById } from './contests.ts';
import { deadlineOf } from './schedule.ts';
import { beginTrial, endTrial } from './staff-trials.ts';

export interface AccountChange {
  username?: string | undefined;
  name?: string | undefined;
  affiliation?: string | undefined;
  role?: User['role'] | undefined;
  disabled?: boolean | undefined;
  rosterId?: string | undefined;
  email?: string | undefined;
  loginId?: string | undefined;
}

function entriesOf({ db }: App, user: User): { contestId: number; contestantId: number }[] {
  return db.all(
    'SELECT contest_id AS contestId, contestant_id AS contestantId FROM members WHERE user_id = ?',
    user.id,
  );
}

/** The user's contest entries in which it matters that they cannot read the answers. */
function entriesAtStake(app: App, user: User): { contest: Contest; contestant: Contestant }[] {
  return entriesOf(app, user)
    .map(({ contestId, contestantId }) => ({
      contest: contestById(app, contestId),
      contestant: contestantById(app, contestantId),
    }))
    .filter(({ contest, contestant }) => {
      const dueAt = deadlineOf(app, contest, contestant);
      return !contestant.hidden && Number.isFinite(dueAt) && app.clock() < dueAt;
    });
}

const becomesAdmin = (user: User, role = user.role): boolean => may({ role }, 'administer') && !may(user, 'administer');

function refuseChange(app: App, actor: User, user: User, change: AccountChange): void {
  refuseIfErased(user);
  const { username = user.username, role = user.role, disabled } = change;
  if (username.toLowerCase() !== user.username.toLowerCase()) refuseTaken(app, username);
  // This rule ensures that there is always an admin left.
  if (user.id === actor.id && (!may({ role }, 'administer') || disabled))
    throw conflict('You cannot disable your own account or give up its role. Ask another admin.');
}

/** What an admin should know before changing an account. */
export function effectsOfAccountChange(app: App, actor: User, user: User, change: AccountChange): string[] {
  refuseChange(app, actor, user, change);
  const { username = user.username, role } = change;
  const hidings = entriesAtStake(app, user).map(
    ({ contest }) => `They would be off the scoreboard of ${contest.name}, until you undo it.`,
  );
  const { confirmed } = ownAddressesOf(app, user);
  const addressNote = `Whoever reads the mail of ${confirmed} can set this account's password. If that may not be its owner, reset the password, which removes the address.`;
  return [
    confirmed && role && role !== 'contestant' && role !== user.role ? addressNote : [],
    username === user.username
      ? []
      : `They would sign in as ${username}, with the same password, and keep their results. A password slip or script that uses ${user.username} would stop working.`,
    becomesAdmin(user, role)
      ? ['As an admin they would see every answer, and could run programs on the judge.', ...hidings]
      : [],
  ].flat();
}

/** An account's names are also those of the contestants that it founded. */
export function changeAccount(app: App, actor: User, user: User, change: AccountChange): void {
  const { db } = app;
  refuseChange(app, actor, user, change);
  const { username = user.username, name = user.name, affiliation = user.affiliation, role = user.role } = change;
  db.transaction(() => {
    const sql = 'UPDATE users SET username = ?, name = ?, affiliation = ?, role = ?, disabled = ? WHERE id = ?';
    db.run(sql, username, name, affiliation, role, Number(change.disabled ?? user.disabled), user.id);
    correctIdentifiers(app, user, change);
    for (const { contestant } of becomesAdmin(user, role) ? entriesAtStake(app, user) : [])
      beginTrial(app, contestant.id);
    for (const entry of entriesOf(app, user)) {
      const contest = { id: entry.contestId };
      if (may(user, 'assist', contest) && !may({ ...user, role }, 'assist', contest)) endTrial(app, entry.contestantId);
    }
  });
}

/** Applies a roster's correction of somebody's name and affiliation. */
export function changeNames(app: App, user: User, { name, affiliation }: Pick<User, 'name' | 'affiliation'>): void {
  app.db.run('UPDATE users SET name = ?, affiliation = ? WHERE id = ?', name, affiliation, user.id);
}

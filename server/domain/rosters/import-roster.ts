import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { noteRosterAddress } from '../accounts/addresses.ts';
import { userById } from '../accounts/manage.ts';
import { noteRosterIdentifiers } from '../accounts/roster-identifiers.ts';
import { type Actor, findUser, insertUser, refuseIfErased, setIdentifiers, type User } from '../accounts/users.ts';
import { changeNames } from '../contests/change-account.ts';
import { enter } from '../contests/contestants.ts';
import type { Contest } from '../contests/contests.ts';
import { putInGroup } from '../contests/groups.ts';
import { mayAlterAccount } from '../contests/staff.ts';
import { enrol } from '../contests/staff-trials.ts';
import { putInTeam } from '../contests/teams.ts';
import { type Batch, makePasswords } from './batches.ts';
import { type Account, namesFrom } from './find-people.ts';
import { CHOICES, type PlannedRow } from './plan-roster.ts';
import { inOneSection, sectionsField } from './sections.ts';

export const confirmationFields = z.object({
  /** The organiser's choices, by row number. */
  choices: z.record(z.string(), z.enum(CHOICES, 'Use same, new or skip.')).optional(),
  sections: sectionsField.optional(),
});

type Confirmation = z.output<typeof confirmationFields>;

function withChoices(plan: PlannedRow[], choices: Confirmation['choices'] = {}): PlannedRow[] {
  const firstRows = new Map<number, number>();
  return plan.map((row) => {
    const choice = row.match ? (choices[row.row] ?? row.choice) : row.choice;
    if (choice !== 'same') return choice === row.choice ? row : { ...row, choice };
    if (!row.account) throw invalid(`Row ${row.row} matches no existing account. Use new or skip.`);
    const twin = firstRows.get(row.account.id);
    if (twin)
      throw invalid(`Rows ${twin} and ${row.row} cannot both be ${row.account.name}. Make one of them somebody new.`);
    firstRows.set(row.account.id, row.row);
    return choice === row.choice ? row : { ...row, choice };
  });
}

function correct(app: App, row: PlannedRow, previewed: Account, user: User): User {
  const names = namesFrom(row, previewed);
  if (names.name === previewed.name && names.affiliation === previewed.affiliation) return user;
  if (user.name !== previewed.name || user.affiliation !== previewed.affiliation)
    throw conflict(`The account of row ${row.row} has changed since the preview. Import the roster again.`);
  changeNames(app, user, names);
  return user;
}

function store(app: App, contest: Contest, row: PlannedRow, user: User): void {
  enrol(app, contest, user);
  noteRosterIdentifiers(app, contest.id, user, { rosterId: row.id, email: row.email, loginId: row.loginId });
  if (row.team) putInTeam(app, contest, user, row.team);
  if (row.group) putInGroup(app, contest.id, enter(app, contest, user), row.group);
}

function identified(app: App, actor: Actor, contest: Contest, { id, email, loginId }: PlannedRow, user: User): User {
  if (email) noteRosterAddress(app, actor.user, contest.id, user, email);
  if (id || email || loginId) setIdentifiers(app, user, id || undefined, email || undefined, loginId || undefined);
  return user;
}

/** An account that `actor` may not alter is entered as it is. */
export function confirmRoster(
  app: App,
  actor: Actor,
  contest: Contest,
  batch: Batch,
  { choices, sections = {} }: Confirmation,
): void {
  if (batch.state !== 'preview') return;
  if (batch.plan.length === 0) throw conflict('Nobody can be imported yet. Choose which column holds the names.');
  const answers = new Map(Object.entries(sections));
  batch.plan = withChoices(batch.plan, choices).map((row) =>
    row.choice === 'skip' ? row : inOneSection(row, answers),
  );
  batch.source = null;
  const fresh = batch.plan.filter(({ choice }) => choice === 'new');
  const wanted = fresh.map((row) => ({ ...row, username: row.freeUsername }));
  makePasswords(app, actor, batch, wanted, (digests) => {
    const taken = wanted.find(({ username }) => findUser(app, username));
    if (taken)
      throw conflict(`The account ${taken.username} has been made since the preview. Import the roster again.`);
    [...digests].forEach(([slip, digest], index) => {
      const row = fresh[index] as PlannedRow;
      const user = insertUser(app, { ...slip, role: 'contestant' }, digest);
      app.db.run('UPDATE users SET made_in = ? WHERE id = ?', contest.id, user.id);
      store(app, contest, row, identified(app, actor, contest, row, user));
    });
    for (const row of batch.plan) {
      if (row.choice !== 'same' || !row.account) continue;
      const user = userById(app, row.account.id);
      refuseIfErased(user);
      const mayAlter = mayAlterAccount(app, actor.user, contest, user.id);
      store(
        app,
        contest,
        row,
        mayAlter ? identified(app, actor, contest, row, correct(app, row, row.account, user)) : user,
      );
    }
    return [...digests.keys()];
  });
}

import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { requiredLine } from '../../base/fields.ts';
import { conflict, invalid, Refusal } from '../../base/refusal.ts';
import { may, mayEdit, STAFF_ROLES, type StaffRole } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { findProblem } from '../problems/problems.ts';
import { contestantOf } from './contestants.ts';
import { type Contest, problemsOf } from './contests.ts';
import { addGroup } from './groups.ts';
import { beginTrial, endTrial } from './staff-trials.ts';

export const staffRoleFields = z.strictObject({
  role: z.enum(STAFF_ROLES, 'Use organiser or assistant.'),
  groups: z
    .array(requiredLine(100))
    .max(100)
    .default([])
    .describe('An assistant is limited to these, if there are any.'),
});

export function staffOf({ db }: App, contest: Contest): (StaffRole & Pick<User, 'username' | 'name'>)[] {
  const sql = `SELECT username, name, staff.role, group_names AS "groups" FROM staff JOIN users ON id = user_id
    WHERE contest_id = ? ORDER BY username`;
  type Row = Pick<User, 'username' | 'name'> & { role: StaffRole['role']; groups: string };
  return db.all<Row>(sql, contest.id).map((row) => ({ ...row, groups: JSON.parse(row.groups) }));
}

/** A null role takes the user off the staff. Their own entry is hidden while they are on it. */
export function setStaffRole(app: App, actor: User, contest: Contest, user: User, staffRole: StaffRole | null): void {
  const { db } = app;
  if (user.id === actor.id && !may(actor, 'administer'))
    throw conflict('You cannot change your own role. Ask another organiser.');
  if (staffRole?.role === 'organiser' && staffRole.groups.length > 0)
    throw invalid('An organiser runs all groups. Leave the groups empty.').at('groups');
  const entry = contestantOf(app, contest.id, user.id);
  if (staffRole && entry?.teamCode)
    throw conflict(`${user.username} is in the team ${entry.name}. Take them out of it first.`);
  db.transaction(() => {
    db.run('DELETE FROM staff WHERE user_id = ? AND contest_id = ?', user.id, contest.id);
    const groups = [...new Set(staffRole?.groups.map((name) => addGroup(app, contest, name)))];
    if (staffRole)
      db.run('INSERT INTO staff VALUES (?, ?, ?, ?)', user.id, contest.id, staffRole.role, JSON.stringify(groups));
    if (!entry || may(user, 'administer')) return;
    (staffRole ? beginTrial : endTrial)(app, entry.id);
  });
}

/** Whether a contest has made an account, and nothing else uses it. */
export function belongsOnlyTo({ db }: App, contest: { id: number }, userId: number): boolean {
  const sql = `SELECT 1 FROM users WHERE id = @userId AND made_in = @id AND role = 'contestant'
    AND NOT EXISTS (SELECT 1 FROM members WHERE user_id = @userId AND contest_id <> @id)
    AND NOT EXISTS (SELECT 1 FROM staff WHERE user_id = @userId UNION ALL SELECT 1 FROM identities WHERE user_id = @userId)`;
  return db.exists(sql, { userId, id: contest.id });
}

/** Whether `actor`, who organises the contest, may rename an account or set its password. */
export const mayAlterAccount = (app: App, actor: User, contest: { id: number }, userId: number): boolean =>
  may(actor, 'administer') || belongsOnlyTo(app, contest, userId);

/** Whoever runs a contest sees its problems' answers, so only an admin brings in another's problem. */
export function refuseOthersProblems(app: App, actor: User, contest: Contest, slugs: string[]): void {
  const held = new Set(problemsOf(app, contest).map(({ slug }) => slug));
  const foreign = slugs.find((slug) => {
    const problem = findProblem(app, slug);
    return problem && !held.has(slug) && !problem.example && !mayEdit(actor, problem);
  });
  if (foreign)
    throw new Refusal(403, 'forbidden', `${foreign} is not a problem of yours. Ask an admin to add it.`).at('problems');
}

import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { publish } from '../events.ts';
import { contestantById } from './contestants.ts';
import { contestById } from './contests.ts';
import { windowOf } from './window.ts';

export interface AccountChange {
  name?: string | undefined;
  affiliation?: string | undefined;
  role?: User['role'] | undefined;
  disabled?: boolean | undefined;
}

/** An account's names are also those of the contestants that it founded. */
export function changeAccount(app: App, actor: User, user: User, change: AccountChange): void {
  const { db } = app;
  const { name = user.name, affiliation = user.affiliation, role = user.role, disabled = user.disabled === 1 } = change;
  const administers = may({ role }, 'administer');
  // It follows that there is always an admin left.
  if (user.id === actor.id && (!administers || disabled)) {
    throw conflict('You cannot disable your own account or give up its role. Ask another admin.');
  }
  db.transaction(() => {
    const sql = 'UPDATE users SET name = ?, affiliation = ?, role = ?, disabled = ? WHERE id = ?';
    db.run(sql, name, affiliation, role, Number(disabled), user.id);
    publish(app, 'access', { userId: user.id });
    const entries = db.all<{ contestId: number; contestantId: number }>(
      'SELECT contest_id AS contestId, contestant_id AS contestantId FROM members WHERE user_id = ?',
      user.id,
    );
    for (const entry of entries) {
      const { dueAt } = windowOf(contestById(app, entry.contestId), contestantById(app, entry.contestantId));
      // They can now read the answers.
      if (administers && !may(user, 'administer') && Number.isFinite(dueAt) && app.clock() < dueAt)
        db.run('UPDATE contestants SET hidden = 1 WHERE id = ?', entry.contestantId);
      publish(app, 'contestant', entry);
    }
  });
}

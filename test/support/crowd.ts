import { insertUser } from '../../server/domain/accounts/users.ts';
import { enter } from '../../server/domain/contests/contestants.ts';
import { contestNamed } from '../../server/domain/contests/contests.ts';

/** By default, enough to make a contest a large one. */
export function enterMany(app, slug, count = 300) {
  app.db.transaction(() => {
    for (let index = 0; index < count; index++) {
      const account = { username: `${slug}${index}`, name: 'Team', affiliation: '', role: 'contestant' };
      enter(app, contestNamed(app, slug), insertUser(app, account, 'none'));
    }
  });
}

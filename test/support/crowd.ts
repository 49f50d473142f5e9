import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openSqlite } from '../../server/base/database/sqlite.ts';
import { insertUser } from '../../server/domain/accounts/users.ts';
import { enter } from '../../server/domain/contests/contestants.ts';
import { contestNamed } from '../../server/domain/contests/contests.ts';
import { installedDataFolder, openJudge } from './judge.ts';

/** By default, enough to make a contest a large one. */
export function enterMany(app, slug, count = 300) {
  app.db.transaction(() => {
    for (let index = 0; index < count; index++) {
      const account = { username: `${slug}${index}`, name: 'Team', affiliation: '', role: 'contestant' };
      enter(app, contestNamed(app, slug), insertUser(app, account, 'none'));
    }
  });
}

/** Another judge, started on the data as a kill would leave it now, and `change` then leaves it. */
export async function afterAKill(site, change = 'SELECT 1') {
  const data = installedDataFolder();
  cpSync(join(site.data, 'blobs'), join(data, 'blobs'), { recursive: true });
  const copy = join(data, 'linejudge.sqlite');
  await site.app.db.connection.backup(copy);
  openSqlite(copy).exec(change).close();
  const started = await openJudge({ LINEJUDGE_DATA: data });
  onTestFinished(() => started.stop());
  started.advance(site.clock.advanced);
  return started;
}

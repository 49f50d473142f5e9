import { randomUUID } from 'node:crypto';
import type { App } from './base/app.ts';
import { setSiteSetting } from './base/database/site-settings.ts';
import { digestMadeUpPassword, digestPassword, readableSecret } from './domain/accounts/passwords.ts';
import { insertUser } from './domain/accounts/users.ts';
import { readLibraryPackage, storeFreshCopy } from './domain/authoring/library-copies.ts';
import { PRACTICE } from './domain/contests/practice.ts';
import { setUpContest } from './domain/formats/set-up-contest.ts';

const IN_PRACTICE = ['pizza-party', 'sahara', 'triominos'];
/** The rest of the library is imported only when it is chosen. */
const IMPORTED = [...IN_PRACTICE, 'vans'];

/** Fills an empty data folder, all or nothing. Returns the admin's password if it had to be made up. */
export async function firstStart(app: App): Promise<string | null> {
  const password = app.settings.adminPassword ?? readableSecret(4);
  const [digest, packages] = await Promise.all([
    app.settings.adminPassword ? digestPassword(password) : digestMadeUpPassword(password),
    Promise.all(IMPORTED.map((slug) => readLibraryPackage(app, slug))),
  ]);
  app.db.transaction(() => {
    setSiteSetting(app.db, 'installation', randomUUID());
    insertUser(app, { username: 'admin', name: 'Organiser', affiliation: '', role: 'admin' }, digest);
    for (const read of packages) storeFreshCopy(app, read);
    setUpContest(app, {
      ...PRACTICE,
      rule: 'icpc',
      entry: 'open',
      feedback: 'line',
      editor: true,
      hints: true,
      start: new Date(app.clock()).toISOString(),
      end: null,
      problems: IN_PRACTICE.map((slug) => ({ slug })),
    });
  });
  return app.settings.adminPassword ? null : password;
}

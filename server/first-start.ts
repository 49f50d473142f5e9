import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { packageRoot } from '../common/package-root.ts';
import type { App } from './base/app.ts';
import { setSiteSetting } from './base/database/site-settings.ts';
import { digestMadeUpPassword, digestPassword, readableSecret } from './domain/accounts/passwords.ts';
import { insertUser } from './domain/accounts/users.ts';
import { createProblem } from './domain/authoring/create-problem.ts';
import { setUpContest } from './domain/formats/set-up-contest.ts';
import { PRACTICE } from './domain/operations/first-steps.ts';
import { readPackageFolder } from './domain/packages/read-package.ts';
import { objectiveOf } from './domain/problems/model.ts';

/** Fills an empty data folder, all or nothing. Returns the admin's password if it had to be made up. */
export async function firstStart(app: App): Promise<string | null> {
  const password = app.settings.adminPassword ?? readableSecret(4);
  const folder = join(packageRoot, 'problems');
  const slugs = ['sahara', 'triominos', 'vans'];
  const [digest, problems] = await Promise.all([
    app.settings.adminPassword ? digestPassword(password) : digestMadeUpPassword(password),
    Promise.all(
      slugs.map(async (slug) => ({
        slug,
        content: await readPackageFolder(join(folder, slug), app.blobs, app.settings.limits),
      })),
    ),
  ]);
  app.db.transaction(() => {
    setSiteSetting(app.db, 'installation', randomUUID());
    insertUser(app, { username: 'admin', name: 'Organiser', affiliation: '', role: 'admin' }, digest);
    for (const { slug, content } of problems) createProblem(app, slug, content);
    setUpContest(app, {
      slug: PRACTICE,
      name: 'Practice',
      rule: 'icpc',
      entry: 'open',
      feedback: 'line',
      editor: true,
      start: new Date(app.clock()).toISOString(),
      end: null,
      problems: problems.flatMap(({ slug, content }) => (objectiveOf(content.rules) ? [] : { slug })),
    });
  });
  return app.settings.adminPassword ? null : password;
}

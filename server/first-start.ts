import { randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '../common/package-root.ts';
import { setSiteSetting } from './base/database/site-settings.ts';
import type { Judge } from './base/judge.ts';
import { digestMadeUpPassword, digestPassword, readableSecret } from './domain/accounts/passwords.ts';
import { insertUser } from './domain/accounts/users.ts';
import { createProblem } from './domain/authoring/create-problem.ts';
import { createContest } from './domain/contests/save-contest.ts';
import { readPackageFolder } from './domain/packages/read-package.ts';

/** Fills an empty data folder, all or nothing. Returns the admin's password if it had to be made up. */
export async function firstStart(judge: Judge): Promise<string | null> {
  const password = judge.settings.adminPassword ?? readableSecret(4);
  const folder = join(packageRoot, 'problems');
  const slugs = (await readdir(folder, { withFileTypes: true }))
    .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
    .sort();
  const [digest, problems] = await Promise.all([
    judge.settings.adminPassword ? digestPassword(password) : digestMadeUpPassword(password),
    Promise.all(
      slugs.map(async (slug) => ({
        slug,
        content: await readPackageFolder(join(folder, slug), judge.blobs, judge.settings.limits),
      })),
    ),
  ]);
  judge.db.transaction(() => {
    setSiteSetting(judge.db, 'installation', randomUUID());
    insertUser(judge, { username: 'admin', name: 'Organiser', affiliation: '', role: 'admin' }, digest);
    for (const { slug, content } of problems) createProblem(judge, slug, content);
    createContest(judge, {
      slug: 'practice',
      name: 'Practice',
      rule: 'icpc',
      entry: 'open',
      feedback: 'line',
      start: new Date(judge.clock()).toISOString(),
      end: null,
      problems: slugs.map((slug) => ({ slug, label: undefined })),
    });
  });
  return judge.settings.adminPassword ? null : password;
}

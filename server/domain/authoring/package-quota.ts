import { stat } from 'node:fs/promises';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import { chargeUnpacked, holderOf, quotaOf } from '../accounts/staff-quota.ts';
import type { User } from '../accounts/users.ts';
import type { PackageLimits } from '../packages/list-files.ts';
import type { ReadPackage } from '../packages/read-package.ts';
import type { ProblemContent } from '../problems/model.ts';

/** With these, a package that is larger than what is left of the quota is refused before it is unpacked. */
export function packageLimitsFor(app: App, user: User): PackageLimits {
  const holder = holderOf(user);
  return { ...app.settings.limits, ...(holder && { quota: quotaOf(app, holder) }) };
}

async function filesOf({ blobs }: App, { statement, rules, testCases }: ProblemContent): Promise<BlobRef[]> {
  const programs = [
    ...[rules.solver, rules.generator, rules.visualiser, ...rules.validators],
    ...[...rules.checkers, ...rules.trialSolvers].map(({ program }) => program),
    ...testCases.map(({ recipe }) => recipe?.program),
  ];
  const files = [
    ...Object.values(statement.files),
    ...Object.values(statement.attachments),
    ...testCases.flatMap(({ input, suppliedAnswer }) => [input ?? [], suppliedAnswer ?? []].flat()),
  ];
  for (const hash of new Set(programs.flatMap((program) => Object.values(program?.files ?? {}))))
    files.push({ hash, size: (await stat(blobs.pathOf(hash))).size });
  return files;
}

/** Reading a package has stored its files, so they count even if it then waits for the setter's word. */
export async function chargePackages(app: App, user: User, packages: [string, ReadPackage | object][]): Promise<void> {
  if (!holderOf(user)) return;
  const files: BlobRef[][] = [];
  for (const [, read] of packages) if ('content' in read) files.push(await filesOf(app, read.content));
  await chargeUnpacked(app, user, files.flat());
}

import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type App, perApp } from '../../base/app.ts';
import { blankOr, checkbox, parse, slug } from '../../base/fields.ts';
import { unpackRefusal } from '../../base/parsing/packed-refusal.ts';
import { runParser, staffAsker } from '../../base/parsing/run-parser.ts';
import { conflict, invalid, Refusal } from '../../base/refusal.ts';
import { archiveKind } from '../../base/uploads/archives.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import { chargeWhenKept } from '../accounts/staff-quota.ts';
import type { User } from '../accounts/users.ts';
import { packagesParser } from '../packages/packages-parser.ts';
import type { ReadPackage } from '../packages/read-package.ts';
import { findProblem, refuseTakenSlug } from '../problems/problems.ts';
import { createProblem } from './create-problem.ts';
import { packageLimitsFor } from './package-quota.ts';
import { packageSlugMaker } from './package-slugs.ts';

export const importFields = z.object({
  slug: blankOr(slug).describe('For a single package.'),
  strict: blankOr(checkbox.unwrap()).describe(
    'A package that would score otherwise here than at home is refused, unless this is false.',
  ),
});

/** The outcome for one package. A `waiting` one has doubts, and is imported only if the setter confirms. */
export interface Import {
  slug: string;
  state: 'imported' | 'waiting' | 'refused';
  read: ReadPackage | null;
  refusal: Refusal | null;
}

function create(app: App, owner: User, slug: string, read: ReadPackage): Import {
  try {
    createProblem(app, slug, read.content, owner);
    return { slug, state: 'imported', read, refusal: null };
  } catch (error) {
    if (error instanceof Refusal) return { slug, state: 'refused', read, refusal: error };
    throw error;
  }
}

/** Takes a zip in the field `package`, or a folder's files in `folder`. The refusal of a lone package is thrown. */
export function receivePackages(app: App, owner: User, upload: Upload): Promise<Import[]> {
  const { blobs, settings } = app;
  const { packageBytes, packageFiles } = settings.limits;
  return Staging.during(blobs, async (staging) => {
    const { files, fields, client } = await upload.receive(staging, {
      fileBytes: packageBytes,
      totalBytes: packageBytes,
      files: packageFiles,
    });
    const zip = files.find(({ field }) => field === 'package');
    const first = zip ?? files[0];
    if (!first) throw invalid("Choose the package's zip or its folder.").at('package');
    if (zip && archiveKind(zip) !== 'zip')
      throw invalid(`${zip.name} is not a zip. Zip the problem's folder.`).at('package');
    const { slug: given, strict = true } = parse(importFields, fields);
    if (given) refuseTakenSlug(app, given);

    const sent = zip?.data ?? files.map(({ name, data, size }) => ({ name, data, size }));
    chargeWhenKept(app, owner, staging);
    const turn = { lane: 'imports', asker: staffAsker(owner, client), staging } as const;
    const packages = await runParser(app, packagesParser, { given: sent, limits: packageLimitsFor(app, owner) }, turn);
    upload.confirmSender();
    const ownName = first.name.replace(/\/.*|( \(\d+\))?\.(zip|kpp)$/i, '').replace(/-\d+\$\w+$|\$\w+$/, '');
    const slugFor = packageSlugMaker(app);
    const imports = packages.map(([folder, read]): Import => {
      const slug = packages.length === 1 ? (given ?? slugFor(ownName)) : slugFor(folder);
      if ('refusal' in read) return { slug, state: 'refused', read: null, refusal: unpackRefusal(read.refusal) };
      if (packages.length > 1 && findProblem(app, slug)) {
        const remedy = 'To have both, import this one alone under another short name.';
        return {
          slug,
          state: 'refused',
          read,
          refusal: conflict(`There is a problem called ${slug} already. ${remedy}`),
        };
      }
      if (strict && read.doubts.length > 0) return { slug, state: 'waiting', read, refusal: null };
      return create(app, owner, slug, read);
    });
    if (imports.length === 1 && imports[0]?.refusal) throw imports[0].refusal;
    return imports;
  });
}

const reportsOf = perApp(() => new LRUCache<string, Import[]>({ max: 20, ttl: 3600_000 }));

export function keepReport(app: App, owner: User, imports: Import[]): string {
  const id = randomUUID();
  reportsOf(app).set(`${owner.id} ${id}`, imports);
  return id;
}

export function reportOf(app: App, owner: User, id: string): Import[] {
  const imports = reportsOf(app).get(`${owner.id} ${id}`);
  if (imports) return imports;
  throw new Refusal(404, 'not-found', 'This import has expired. Choose the package again.');
}

export function importWaiting(app: App, owner: User, imports: Import[]): void {
  for (const one of imports)
    if (one.state === 'waiting' && one.read) Object.assign(one, create(app, owner, one.slug, one.read));
}

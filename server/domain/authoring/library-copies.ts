// A judge has one copy of each library problem that was chosen, whoever chose it. The copy has no owner, so only an admin
// can edit it. That is why its programs may run without isolation, and why it counts against nobody's quota.

import type { App } from '../../base/app.ts';
import { freeSlug } from '../../base/slugs.ts';
import { readPackageFolder } from '../packages/read-package.ts';
import type { ProblemContent } from '../problems/model.ts';
import { findProblem, PROBLEM_COLUMNS, type Problem } from '../problems/problems.ts';
import { createProblem } from './create-problem.ts';
import { folderOf, type LibraryProblem } from './library.ts';

/** A library problem that has been read, and is ready to be stored. */
export interface LibraryPackage {
  slug: string;
  content: ProblemContent;
}

export const copyOf = ({ db }: App, slug: string): Problem | undefined =>
  db.get<Problem>(`SELECT ${PROBLEM_COLUMNS} FROM problems WHERE library_slug = ?`, slug);

export async function readLibraryPackage({ blobs, settings }: App, slug: string): Promise<LibraryPackage> {
  return { slug, content: await readPackageFolder(folderOf(slug), blobs, settings.limits) };
}

/** An earlier copy stays as it is, in its contests too, and is from then on a problem like any other. */
export function storeFreshCopy(app: App, { slug, content }: LibraryPackage): Problem {
  return app.db.transaction(() => {
    app.db.run('UPDATE problems SET library_slug = NULL WHERE library_slug = ?', slug);
    const free = freeSlug(slug, (wanted) => findProblem(app, wanted));
    const problem = createProblem(app, free, content);
    app.db.run('UPDATE problems SET library_slug = ? WHERE id = ?', slug, problem.id);
    return problem;
  });
}

/** The judge's copy with any edits made to it, which is stored first if there is none. */
export const storeUnlessCopied = (app: App, read: LibraryPackage): Problem =>
  copyOf(app, read.slug) ?? storeFreshCopy(app, read);

export async function importFromLibrary(
  app: App,
  { slug }: LibraryProblem,
  confirmSender: () => void,
): Promise<Problem> {
  const copy = copyOf(app, slug);
  if (copy) return copy;
  const read = await readLibraryPackage(app, slug);
  confirmSender();
  return storeUnlessCopied(app, read);
}

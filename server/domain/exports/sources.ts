// Everybody's counting source files, laid out for tools that compare programs.

import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { csvLines } from '../../base/spreadsheet.ts';
import type { ZipContent } from '../../base/storage/zip-stored.ts';
import type { User } from '../accounts/users.ts';
import { type Contestant, contestantIds, findContestant } from '../contests/contestants.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { closureOf } from '../contests/reserved-problems.ts';
import { countingSubmissions } from './own-marks.ts';
import { countedFor } from './statistics.ts';

interface Source {
  id: number;
  hash: string;
  name: string;
  submittedAt: number;
}

/** A contestant may have sent a corrected source file for a submission. */
const SOURCE = `SELECT id, source_hash AS hash, source_name AS name, submitted_at AS submittedAt FROM submissions
  WHERE (id = @id OR source_for = @id) AND source_hash IS NOT NULL ORDER BY id DESC LIMIT 1`;

/** A contestant chose this name, and it must unpack on any system. */
const safeName = (name: string): string =>
  name
    .replace(/[^\p{L}\p{N}._+-]/gu, '_')
    .replace(/^\.*/, '')
    .slice(-100)
    .toWellFormed() || 'source';

/** Newest first. Different test cases may have been solved by different programs. */
function sourcesOf(app: App, contest: Contest, contestant: Contestant, problem: ContestProblem): Source[] {
  const all = countingSubmissions(countedFor(app, contest, contestant, problem)).flatMap(
    (id) => app.db.get<Source>(SOURCE, { id }) ?? [],
  );
  return all.filter(({ hash }, index) => all.findIndex((other) => other.hash === hash) === index);
}

export interface SourcesWanted {
  problems: ContestProblem[];
  isWanted(contestant: Contestant): boolean;
  /** Each problem has a folder of its own. */
  isNested: boolean;
}

/** JPlag reads a folder for each contestant, and Dolos takes their names and times from `info.csv`. */
export async function sourceFiles(
  app: App,
  reader: User,
  contest: Contest,
  { problems, isWanted, isNested }: SourcesWanted,
  signal: AbortSignal,
): Promise<[string, ZipContent][]> {
  const entries: [string, ZipContent][] = [];
  for (const problem of problems) {
    const closure = closureOf(app, contest, problem.id, reader);
    if (closure) throw closure;
    const root = isNested ? `${problem.slug}/` : '';
    const info = [['filename', 'id', 'full_name', 'label', 'created_at']];
    const add = (id: number): void => {
      const contestant = findContestant(app, id);
      if (!contestant || !isWanted(contestant)) return;
      for (const [index, source] of sourcesOf(app, contest, contestant, problem).entries()) {
        const path = `${contestant.username}/${index > 0 ? `${source.id}-` : ''}${safeName(source.name)}`;
        entries.push([root + path, { hash: source.hash, size: 0 }]);
        info.push([
          path,
          `${source.id}`,
          contestant.name,
          contestant.group,
          new Date(source.submittedAt).toISOString(),
        ]);
      }
    };
    await inSlices(contestantIds(app, contest.id), add, signal);
    entries.push([`${root}info.csv`, [...(await csvLines(info, { hasByteOrderMark: false }))]]);
  }
  return entries;
}

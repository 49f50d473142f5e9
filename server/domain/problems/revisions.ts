import { LRUCache } from 'lru-cache';
import { groupedBy } from '../../../common/grouped-by.ts';
import { perObject } from '../../../common/maps.ts';
import { type App, perApp } from '../../base/app.ts';
import { objectiveOf, type ProblemRules, storedRules, type TestCaseContent } from './model.ts';
import { inListOrder } from './test-names.ts';
import { selectVersions, type TestCase } from './versions.ts';

const MAX_CACHED = { revisions: 256, versions: 300_000 };

export interface Revision {
  id: number;
  rules: ProblemRules;
  /** The test cases, in the order in which they are listed. */
  testSet: TestCase[];
  /** Each test case's versions up to this revision, newest first. Removed test cases are here too. */
  history: Map<number, TestCase[]>;
}

const versionCount = ({ history }: Revision): number =>
  [...history.values()].reduce((sum, { length }) => sum + length, 1);

const cacheOf = perApp(
  () =>
    new LRUCache<number, Revision>({
      max: MAX_CACHED.revisions,
      maxSize: MAX_CACHED.versions,
      sizeCalculation: versionCount,
    }),
);

/** A revision never changes, so it is read once. */
export function revisionById(app: App, id: number): Revision {
  const cache = cacheOf(app);
  const cached = cache.get(id);
  if (cached) return cached;
  const revision = readRevision(app, id);
  cache.set(id, revision);
  // A transaction may yet roll back, and its id then go to another revision.
  app.db.afterRollback(() => cache.delete(id));
  return revision;
}

function readRevision(app: App, id: number): Revision {
  const row = app.db.get<{ problemId: number; rules: string }>(
    'SELECT problem_id AS problemId, rules FROM revisions WHERE id = ?',
    id,
  );
  if (!row) throw new Error(`Revision ${id} does not exist.`);
  const upToHere = 'v.problem_id = ? AND added_in <= ?';
  const testSet = selectVersions(
    app,
    `${upToHere} AND coalesce(dropped_in > ?, 1)`,
    row.problemId,
    id,
    id,
  ) as TestCase[];
  const dropped = selectVersions(app, `${upToHere} AND dropped_in <= ?`, row.problemId, id, id) as TestCase[];
  const history = groupedBy([...testSet, ...dropped.reverse()], ({ testCaseId }) => testCaseId);
  return { id, rules: storedRules(row.rules), testSet: testSet.sort(inListOrder), history };
}

export function secretTestCases({ testSet }: Revision): TestCase[] {
  return testSet.filter(({ kind }) => kind === 'secret');
}

/** Whether a problem's valid outputs can be bettered without limit. Cached, as every output that is shown asks. */
export const isOpenEndedProblem = perObject(
  ({ rules, testSet }: Revision): boolean =>
    objectiveOf(rules) !== null ||
    testSet.some(({ kind, settings }) => kind === 'secret' && settings.maxScore === null),
);

const byName = perObject((testSet: TestCase[]) => new Map(testSet.map((test) => [test.name.toLowerCase(), test])));

export const findTestCase = ({ testSet }: Revision, name: string): TestCase | undefined =>
  byName(testSet).get(name.toLowerCase());

export function groupNames(tests: readonly TestCaseContent[]): string[] {
  return [...new Set(tests.map(({ settings }) => settings.group))].filter(Boolean);
}

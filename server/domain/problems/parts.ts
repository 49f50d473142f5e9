// A part is a copy of a problem with just one of its test sets, so that the set can have its own timer and verdicts.

import type { App } from '../../base/app.ts';
import { freeSlug } from '../../base/slugs.ts';
import { classificationOf, classify } from './classification.ts';
import type { Origin } from './model.ts';
import {
  findProblem,
  insertRevision,
  makeCurrent,
  originOf,
  PROBLEM_COLUMNS,
  type Problem,
  problemById,
} from './problems.ts';
import { revisionById } from './revisions.ts';
import { type TestSet, topGroupOf } from './test-sets.ts';
import { MAX_TITLE_LENGTH } from './titles.ts';
import type { TestCase } from './versions.ts';

export const partsOf = ({ db }: App, whole: Problem): Problem[] =>
  db.all<Problem>(`SELECT ${PROBLEM_COLUMNS} FROM problems WHERE whole_id = ? ORDER BY id`, whole.id);

const slugOfPart = (app: App, whole: Problem, caption: string): string =>
  freeSlug(whole.slug, (slug) => findProblem(app, slug), `-${caption.toLowerCase().replace(' ', '')}`);

/** The rules are the same, so what was ready for the whole is ready for the part. */
function copyTestCase({ db }: App, { id, name }: TestCase, problemId: number, revisionId: number): void {
  const testCaseId = db.insert('INSERT INTO test_cases (problem_id, name) VALUES (?, ?)', problemId, name);
  const same = `kind, input_hash, input_size, supplied_answer_hash, supplied_answer_size, recipe, settings, state,
    message, difference, trusted`;
  db.run(
    `INSERT INTO test_case_versions (problem_id, test_case_id, added_in, ${same})
      SELECT ?, ?, ?, ${same} FROM test_case_versions WHERE id = ?`,
    ...[problemId, testCaseId, revisionId, id],
  );
}

/** Makes a part, unless the problem as it now is has one. `caption` is such as "Small" or "Large 2". */
export function partFor(app: App, whole: Problem, set: TestSet<TestCase>, caption: string): Problem {
  const { db } = app;
  const copiedFrom = JSON.stringify([set.name, whole.revisionId, whole.statementVersion]);
  const [made] = db.column<number>(
    'SELECT id FROM problems WHERE whole_id = ? AND copied_from = ?',
    whole.id,
    copiedFrom,
  );
  if (made) return problemById(app, made);

  const {
    metadata: { uuid: _, ...metadata },
    notes,
  } = originOf(app, whole);
  const note = `This is a copy of the test set ${set.name} of ${whole.slug}. Changes to that problem do not reach it.`;
  const origin: Origin = { metadata, notes: [note, ...notes] };
  const captioned = (title: string): string =>
    `${title.slice(0, MAX_TITLE_LENGTH - caption.length - 3).toWellFormed()} (${caption})`;
  const titles = Object.fromEntries(Object.entries(whole.titles).map(([code, title]) => [code, captioned(title)]));
  const id = db.insert(
    `INSERT INTO problems (slug, title, titles, origin, copied_from, whole_id, example, on_hold, statement, owner_id)
      SELECT ?, ?, ?, ?, ?, id, example, on_hold, statement, owner_id FROM problems WHERE id = ?`,
    ...[slugOfPart(app, whole, caption), captioned(whole.title), JSON.stringify(titles)],
    ...[JSON.stringify(origin), copiedFrom, whole.id],
  );
  classify(app, { id }, classificationOf(app, whole));
  const { rules, testSet } = revisionById(app, whole.revisionId);
  const isInSet = (group: string): boolean => topGroupOf(group) === set.name;
  const groups = rules.groups
    .filter(({ name }) => isInSet(name))
    .map((group) => ({ ...group, requires: group.requires.filter(isInSet) }));
  const revisionId = insertRevision(app, id, { ...rules, groups }, 'Created');
  for (const testCase of [...testSet.filter(({ kind }) => kind === 'sample'), ...set.tests])
    copyTestCase(app, testCase, id, revisionId);
  makeCurrent(app, id, revisionId);
  return problemById(app, id);
}

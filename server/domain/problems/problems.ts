import type { App } from '../../base/app.ts';
import { conflict, notFound } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { cancelOutdatedCheckups, orderCheckup } from './checkups.ts';
import {
  CLASSIFICATION_COLUMNS,
  type Classification,
  filterParameters,
  MATCHES_FILTER,
  type ProblemFilter,
  topicsWhere,
} from './classification.ts';
import type { Origin, ProblemRules, Statement } from './model.ts';
import type { Titles } from './titles.ts';

export interface Problem {
  id: number;
  slug: string;
  title: string;
  titles: Titles;
  example: 0 | 1;
  onHold: 0 | 1;
  revisionId: number;
  statementVersion: number;
  /** Who made the problem. A setter may edit only their own. */
  ownerId: number | null;
  /** The same in all of its revisions. */
  isPuzzle: boolean;
}

/** `pins` is the table that names its revision. */
export const problemColumns = (pins: 'problems' | 'contest_problems'): string => `problems.id, problems.slug,
  problems.title, problems.example, problems.on_hold AS onHold, ${pins}.revision_id AS revisionId,
  problems.statement_version AS statementVersion, problems.owner_id AS ownerId, problems.titles AS "titles [json]",
  (SELECT rules ->> 'puzzle' IS NOT NULL FROM revisions WHERE revisions.id = problems.revision_id) AS "isPuzzle [boolean]"`;

export const PROBLEM_COLUMNS = problemColumns('problems');

export function findProblem({ db }: App, slug: string): Problem | undefined {
  return db.get<Problem>(`SELECT ${PROBLEM_COLUMNS} FROM problems WHERE slug = ?`, slug);
}

export function problemNamed(app: App, slug: string): Problem {
  return findProblem(app, slug) ?? notFound('problem');
}

export function problemById({ db }: App, id: number): Problem {
  return db.get<Problem>(`SELECT ${PROBLEM_COLUMNS} FROM problems WHERE id = ?`, id) ?? notFound('problem');
}

/** Call this after a wait, such as for files to arrive, in which the problem may have been deleted. */
export function refuseIfDeleted({ db }: App, id: number): void {
  if (!db.exists('SELECT 1 FROM problems WHERE id = ?', id)) notFound('problem');
}

export function statementOf({ db }: App, { id }: Problem): Statement {
  return JSON.parse(db.column<string>('SELECT statement FROM problems WHERE id = ?', id)[0] ?? '');
}

export function storeStatement({ db }: App, { id }: Problem, statement: Statement): void {
  const sql = 'UPDATE problems SET statement = ?, statement_version = statement_version + 1 WHERE id = ?';
  db.run(sql, JSON.stringify(statement), id);
}

export function originOf({ db }: App, { id }: Problem): Origin {
  return JSON.parse(db.column<string>('SELECT origin FROM problems WHERE id = ?', id)[0] ?? '');
}

export function refuseTakenSlug(app: App, slug: string): void {
  if (findProblem(app, slug))
    throw conflict(`There is a problem called ${slug} already. Choose another name.`).at('slug');
}

/** The revision counts for nothing until it is made current. */
export function insertRevision({ db, clock }: App, problemId: number, rules: ProblemRules, change: string): number {
  return db.insert(
    'INSERT INTO revisions (problem_id, rules, change, created_at) VALUES (?, ?, ?, ?)',
    problemId,
    JSON.stringify(rules),
    change,
    clock(),
  );
}

export function makeCurrent(app: App, problemId: number, revisionId: number): void {
  app.db.run('UPDATE problems SET revision_id = ? WHERE id = ?', revisionId, problemId);
  cancelOutdatedCheckups(app, problemId, revisionId);
  orderCheckup(app, problemId, revisionId);
}

export function contestIdsOf({ db }: App, problemId: number): number[] {
  return db.column<number>('SELECT contest_id FROM contest_problems WHERE problem_id = ? ORDER BY 1', problemId);
}

export interface ListedProblem extends Problem, Classification, Record<'ready' | 'preparing' | 'failed', number> {}

const IS_EDITABLE = '(@isAdmin OR owner_id = @editorId)';
const editorParameters = (editor: User): Record<string, number> => ({
  isAdmin: Number(may(editor, 'administer')),
  editorId: editor.id,
});

/** Lists problems, each with its number of test cases in each state. */
export function listProblems(
  { db }: App,
  editor: User,
  filter: ProblemFilter,
  limit: number,
  offset: number,
): ListedProblem[] {
  const versions = 'SELECT count(*) FROM test_case_versions WHERE problem_id = problems.id';
  const sql = `SELECT ${PROBLEM_COLUMNS}, ${CLASSIFICATION_COLUMNS},
      (${versions} AND added_in <= revision_id AND coalesce(dropped_in > revision_id, 1)) AS ready,
      (${versions} AND state = 'preparing') AS preparing, (${versions} AND state = 'failed') AS failed
    FROM problems WHERE ${IS_EDITABLE} AND ${MATCHES_FILTER} ORDER BY slug LIMIT @limit OFFSET @offset`;
  return db.all(sql, { ...editorParameters(editor), ...filterParameters(filter), limit, offset });
}

export const topicsOfEditable = (app: App, editor: User): string[] =>
  topicsWhere(app, IS_EDITABLE, editorParameters(editor));

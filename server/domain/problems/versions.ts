import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { Difference } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import { defaultTestSettings, type TestCaseContent, type TestSettings } from './model.ts';

/** A test case as it was, is or is about to be. */
export interface Version extends TestCaseContent {
  id: number;
  testCaseId: number;
  problemId: number;
  state: 'preparing' | 'ready' | 'failed';
  message: string;
  difference: Difference | null;
  inDraft: 0 | 1;
}

/** A version that contestants have been given. */
export type TestCase = Version & { input: BlobRef };

type Row = Omit<Version, 'input' | 'suppliedAnswer' | 'recipe' | 'settings' | 'difference'> & {
  inputHash: string | null;
  inputSize: number;
  answerHash: string | null;
  answerSize: number;
  recipe: string | null;
  settings: string;
  difference: string | null;
};

/** `condition` is SQL of ours, over the versions as `v`. */
export function selectVersions({ db }: App, condition: string, ...parameters: (string | number)[]): Version[] {
  const sql = `SELECT v.id, v.test_case_id AS testCaseId, v.problem_id AS problemId, name, kind, input_hash AS inputHash,
      input_size AS inputSize, supplied_answer_hash AS answerHash, supplied_answer_size AS answerSize, recipe, settings,
      state, message, difference, in_draft AS inDraft
    FROM test_case_versions v JOIN test_cases ON test_cases.id = v.test_case_id WHERE ${condition} ORDER BY v.id`;
  // Most of a large problem's test cases have the same settings, and parsing those is the main cost here.
  const parsed = new Map<string, TestSettings>();
  return db.all<Row>(sql, ...parameters).map((row) => {
    const { id, testCaseId, problemId, name, kind, state, message, inDraft } = row;
    const settings = parsed.get(row.settings) ?? { ...defaultTestSettings, ...JSON.parse(row.settings) };
    parsed.set(row.settings, settings);
    return {
      id,
      testCaseId,
      problemId,
      name,
      kind,
      state,
      message,
      inDraft,
      settings,
      input: row.inputHash ? { hash: row.inputHash, size: row.inputSize } : null,
      suppliedAnswer: row.answerHash ? { hash: row.answerHash, size: row.answerSize } : null,
      recipe: row.recipe ? JSON.parse(row.recipe) : null,
      difference: row.difference ? JSON.parse(row.difference) : null,
    };
  });
}

export function versionById(app: App, id: number): Version {
  const [version] = selectVersions(app, 'v.id = ?', id);
  if (!version) throw new Error(`Test case version ${id} does not exist.`);
  return version;
}

/** The versions in the problem's draft, and those that failed before it. */
export function unpublishedVersions(app: App, problemId: number): Version[] {
  return selectVersions(app, 'v.problem_id = ? AND (in_draft OR added_in IS NULL)', problemId);
}

/** Whether a change is under way that may take effect by itself. */
export function isPreparing({ db }: App, problemId: number): boolean {
  return db.exists("SELECT 1 FROM drafts WHERE problem_id = ? AND mode <> 'kept'", problemId);
}

// What a problem's wrong solvers print for contestants' inputs. They are run only once staff look at mistakes.

import type { Program } from '../../../common/programs/program.ts';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { enqueueJob } from '../owed-jobs.ts';
import type { Problem } from './problems.ts';
import { revisionById } from './revisions.ts';

const MAX_SOLVERS = 8;
/** For each problem. They share a lane with rejudges, and the next look at the mistakes orders more. */
const MAX_OWED = 30;

/** Other rejected solvers are meant to be slow or to crash, and show no mistake in what they print. */
const WRONG_SOLVER = /^submissions\/(wrong_answer|rejected)\//;

const wrongSolversOf = (app: App, revisionId: number): Program[] =>
  revisionById(app, revisionId)
    .rules.trialSolvers.map(({ program }) => program)
    .filter(({ path }) => WRONG_SOLVER.test(path))
    .slice(0, MAX_SOLVERS);

function orderRuns(app: App, { id, revisionId }: Problem, inputs: string[]): void {
  const { db } = app;
  const insert = `INSERT OR IGNORE INTO trial_runs (problem_id, revision_id, input)
    SELECT problem_id, id, ? FROM revisions WHERE id = ? RETURNING id`;
  const room = (): number =>
    MAX_OWED - db.number("SELECT count(*) FROM jobs WHERE kind = 'trial-run' AND problem_id = ?", id);
  if (inputs.length === 0 || room() <= 0) return;
  const order = (): void => {
    for (const input of inputs.slice(0, Math.max(0, room())))
      for (const runId of db.column<number>(insert, input, revisionId))
        enqueueJob(app, 'trial-run', runId, 'background');
  };
  db.sharedTransaction(order, { mayBeLost: true }).catch((error: unknown) =>
    app.log.warn({ err: error }, 'Wrong solvers could not be queued'),
  );
}

export interface TrialResults {
  /** The paths of wrong solvers, by the text digest of what they print. A digest differs for each input. */
  solvers: Map<string, string>;
  /** False while some inputs are yet to be tried. */
  isComplete: boolean;
}

/** What is known so far for these inputs. The wrong solvers are ordered to run on the others. */
export function trialResults(app: App, problem: Problem, inputs: Set<string>): TrialResults {
  const results: TrialResults = { solvers: new Map(), isComplete: true };
  if (inputs.size === 0 || wrongSolversOf(app, problem.revisionId).length === 0) return results;
  const runs = app.db.all<{ input: string; solvers: Record<string, string> | null }>(
    `SELECT input, coalesce(solvers, 'null') AS "solvers [json]" FROM trial_runs
      WHERE revision_id = ? AND input IN (SELECT value FROM json_each(?))`,
    problem.revisionId,
    JSON.stringify([...inputs]),
  );
  const untried = new Set(inputs);
  for (const { input, solvers } of runs) {
    untried.delete(input);
    for (const [digest, path] of Object.entries(solvers ?? {})) results.solvers.set(digest, path);
  }
  orderRuns(app, problem, [...untried]);
  return { ...results, isComplete: untried.size === 0 && runs.every(({ solvers }) => solvers) };
}

export const runWrongSolvers: JobKind = {
  task(app, id) {
    const sql = 'SELECT revision_id AS revisionId, input FROM trial_runs WHERE id = ?';
    const { revisionId, input } = app.db.get(sql, id) as { revisionId: number; input: string };
    return { kind: 'trial', input, solvers: wrongSolversOf(app, revisionId) };
  },

  finish({ db }, id, outcome) {
    const solvers = outcome.kind === 'tried' ? outcome.solvers : {};
    db.run('UPDATE trial_runs SET solvers = ? WHERE id = ?', JSON.stringify(solvers), id);
  },
};

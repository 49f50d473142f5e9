import { createHash } from 'node:crypto';
import type { CheckerProtocol } from '../../../common/jobs.ts';
import { bestForJunk } from '../../../common/verify/best-for-junk.ts';
import type { CheckupTask } from '../../../common/verify/report.ts';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { enqueueJob, forgetJob } from '../owed-jobs.ts';
import { answerFor, computedAnswer, isBlank } from './answers.ts';
import { criteriaFor } from './model.ts';
import { revisionById, secretTestCases } from './revisions.ts';
import { latestVisualiserFault } from './visualiser-faults.ts';

const PRINTS_NOTHING =
  'prints nothing, so an empty output is accepted. It must read standard input, and print to standard output.';

function taskFor(app: App, revisionId: number): CheckupTask {
  const { rules, testSet } = revisionById(app, revisionId);
  const programs = [
    rules.solver,
    rules.generator,
    rules.visualiser,
    ...rules.validators,
    ...rules.checkers.map(({ program }) => program),
  ];
  const cases = testSet.map((testCase) => ({
    testCase,
    kind: testCase.kind,
    criteria: criteriaFor(rules, testCase.settings),
    inputSize: testCase.input.size,
  }));
  const { visualiser, checkers } = rules;
  const targets = bestForJunk(visualiser || checkers.length > 0 ? cases : []).map(({ testCase, criteria }) => {
    const input = testCase.input.hash;
    const against = { input, answer: answerFor(app, rules, testCase, input)?.hash ?? null };
    return { name: testCase.name, criteria, against, rightOutput: computedAnswer(app, rules, input)?.hash ?? null };
  });
  return {
    kind: 'checkup',
    programs: programs.filter((program) => program !== null),
    targets,
    ...(visualiser && { visualiser }),
  };
}

const signatureOf = (task: CheckupTask): string => createHash('sha256').update(JSON.stringify(task)).digest('hex');

/** Has a revision's programs tried, unless they have been on the same test cases. Its inputs must be solved already. */
export function orderCheckup(app: App, problemId: number, revisionId: number): void {
  const task = taskFor(app, revisionId);
  if (task.programs.length === 0) return;
  const sql = 'INSERT OR IGNORE INTO checkups (problem_id, revision_id, signature) VALUES (?, ?, ?) RETURNING id';
  for (const id of app.db.column<number>(sql, problemId, revisionId, signatureOf(task))) {
    enqueueJob(app, 'checkup', id, 'prepare');
  }
}

/** An unfinished checkup of replaced programs might wait for ever, as for an isolated worker that is gone. */
export function cancelOutdatedCheckups(app: App, problemId: number, revisionId: number): void {
  const unfinished = 'FROM checkups WHERE problem_id = ? AND faults IS NULL';
  if (!app.db.exists(`SELECT 1 ${unfinished}`, problemId)) return;
  const sql = `DELETE ${unfinished} AND signature <> ? RETURNING id`;
  for (const id of app.db.column<number>(sql, problemId, signatureOf(taskFor(app, revisionId))))
    forgetJob(app, 'checkup', id);
}

/** A fault may lie in the machine, as a missing compiler does, and be mended there. */
export function retryCheckup(app: App, problemId: number, revisionId: number): void {
  const sql = "DELETE FROM checkups WHERE problem_id = ? AND signature = ? AND faults <> '[]'";
  app.db.run(sql, problemId, signatureOf(taskFor(app, revisionId)));
  orderCheckup(app, problemId, revisionId);
}

export function checkUpAll(app: App): void {
  const sql = 'SELECT id, revision_id AS revisionId FROM problems';
  app.db.transaction(() => {
    for (const { id, revisionId } of app.db.all<{ id: number; revisionId: number }>(sql)) {
      retryCheckup(app, id, revisionId);
    }
  });
}

export interface Checkup {
  checking: boolean;
  warnings: string[];
  /** The kind that the checker seems to be, where it is set to another. */
  suggested: CheckerProtocol | null;
}

/** What is known to be wrong with a revision's programs. */
export function checkupOf(app: App, problemId: number, revisionId: number): Checkup {
  const sql = 'SELECT faults, suggested_protocol AS suggested FROM checkups WHERE problem_id = ? AND signature = ?';
  const signature = signatureOf(taskFor(app, revisionId));
  const { faults, suggested = null } =
    app.db.get<Pick<Checkup, 'suggested'> & { faults: string | null }>(sql, problemId, signature) ?? {};
  const onOutputs = latestVisualiserFault(app, problemId, revisionId).map(({ message }) => message);
  const warnings = [...silence(app, revisionId), ...JSON.parse(faults ?? '[]'), ...onOutputs];
  return { checking: faults === null, warnings, suggested };
}

function silence(app: App, revisionId: number): string[] {
  const revision = revisionById(app, revisionId);
  const secret = secretTestCases(revision);
  const isSilent = secret.every(({ input }) => {
    const answer = computedAnswer(app, revision.rules, input.hash);
    return answer && isBlank(answer);
  });
  return secret.length > 0 && isSilent ? [`The solver ${revision.rules.solver?.path} ${PRINTS_NOTHING}`] : [];
}

export const checkUpProblem: JobKind = {
  task: (app, id) => taskFor(app, app.db.number('SELECT revision_id FROM checkups WHERE id = ?', id)),

  finish({ db }, id, outcome) {
    const failure = outcome.kind === 'rejected' ? [`The programs could not be tried. ${outcome.message}`] : [];
    const { faults, suggested } = outcome.kind === 'checked-up' ? outcome : { faults: failure, suggested: null };
    db.run(
      'UPDATE checkups SET faults = ?, suggested_protocol = ? WHERE id = ?',
      JSON.stringify(faults),
      suggested,
      id,
    );
  },
};

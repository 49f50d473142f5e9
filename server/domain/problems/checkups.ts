import { createHash } from 'node:crypto';
import type { CheckupTask } from '../../../common/verify/report.ts';
import { bestForJunk } from '../../../worker/verify/try-junk.ts';
import type { Judge } from '../../base/judge.ts';
import { type JobKind, oweJob } from '../owed-jobs.ts';
import { answerFor, computedAnswer, isBlank } from './answers.ts';
import { criteriaFor } from './model.ts';
import { revisionById, secretTestCases } from './revisions.ts';

const PRINTS_NOTHING =
  'prints nothing, so an empty output is accepted. It must read standard input, and print to standard output.';

function taskFor(judge: Judge, revisionId: number): CheckupTask {
  const { rules, testSet } = revisionById(judge, revisionId);
  const programs = [
    rules.solver,
    rules.generator,
    ...rules.validators,
    ...rules.checkers.map(({ program }) => program),
  ];
  const cases = testSet.map((testCase) => ({
    testCase,
    kind: testCase.kind,
    criteria: criteriaFor(rules, testCase.settings),
    inputSize: testCase.input.size,
  }));
  const targets = bestForJunk(cases).map(({ testCase, criteria }) => {
    const input = testCase.input.hash;
    const against = { input, answer: answerFor(judge, rules, testCase, input)?.hash ?? null };
    return { name: testCase.name, criteria, against, rightOutput: computedAnswer(judge, rules, input)?.hash ?? null };
  });
  return { kind: 'checkup', programs: programs.filter((program) => program !== null), targets };
}

const signatureOf = (task: CheckupTask): string => createHash('sha256').update(JSON.stringify(task)).digest('hex');

/** Has a revision's programs tried, unless they have been on the same test cases. Its inputs must be solved already. */
export function orderCheckup(judge: Judge, problemId: number, revisionId: number): void {
  const task = taskFor(judge, revisionId);
  if (task.programs.length === 0) return;
  const sql = 'INSERT OR IGNORE INTO checkups (problem_id, revision_id, signature) VALUES (?, ?, ?) RETURNING id';
  for (const id of judge.db.column<number>(sql, problemId, revisionId, signatureOf(task))) {
    oweJob(judge, 'checkup', id, 'background');
  }
}

/** A fault may lie in the machine, as a missing compiler does, and be mended there. */
export function retryCheckup(judge: Judge, problemId: number, revisionId: number): void {
  const sql = "DELETE FROM checkups WHERE problem_id = ? AND signature = ? AND faults <> '[]'";
  judge.db.run(sql, problemId, signatureOf(taskFor(judge, revisionId)));
  orderCheckup(judge, problemId, revisionId);
}

export function checkUpAll(judge: Judge): void {
  const sql = 'SELECT id, revision_id AS revisionId FROM problems';
  judge.db.transaction(() => {
    for (const { id, revisionId } of judge.db.all<{ id: number; revisionId: number }>(sql)) {
      retryCheckup(judge, id, revisionId);
    }
  });
}

/** What is known to be wrong with a revision's programs. */
export function checkupOf(
  judge: Judge,
  problemId: number,
  revisionId: number,
): { checking: boolean; warnings: string[] } {
  const sql = 'SELECT faults FROM checkups WHERE problem_id = ? AND signature = ?';
  const [faults] = judge.db.column<string | null>(sql, problemId, signatureOf(taskFor(judge, revisionId)));
  return { checking: faults === null, warnings: [...silence(judge, revisionId), ...JSON.parse(faults ?? '[]')] };
}

function silence(judge: Judge, revisionId: number): string[] {
  const revision = revisionById(judge, revisionId);
  const secret = secretTestCases(revision);
  const isSilent = secret.every(({ input }) => {
    const answer = computedAnswer(judge, revision.rules, input.hash);
    return answer && isBlank(answer);
  });
  return secret.length > 0 && isSilent ? [`The solver ${revision.rules.solver?.path} ${PRINTS_NOTHING}`] : [];
}

export const checkUpProblem: JobKind = {
  task: (judge, id) => taskFor(judge, judge.db.number('SELECT revision_id FROM checkups WHERE id = ?', id)),

  finish({ db }, id, outcome) {
    const failure = outcome.kind === 'rejected' ? [`The programs could not be tried. ${outcome.message}`] : [];
    const faults = outcome.kind === 'checked-up' ? outcome.faults : failure;
    db.run('UPDATE checkups SET faults = ? WHERE id = ?', JSON.stringify(faults), id);
  },
};

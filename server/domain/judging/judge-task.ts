// What a worker is told of a judging.

import type { InputAndAnswer, JudgeTask, OutputToJudge } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import { smallOutput } from '../../base/storage/small-outputs.ts';
import type { ContestantProblem } from '../contests/contestants.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { inputsEverGiven } from '../inputs/personal-tests.ts';
import { answerFor } from '../problems/answers.ts';
import { versionToJudgeBy } from '../problems/compare-revisions.ts';
import { criteriaFor } from '../problems/model.ts';
import { type Revision, revisionById } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import { mistakableInputs } from './mistakable-inputs.ts';

const EARLIER_INPUTS_TRIED = 5;
const OWN_INPUTS_TRIED = 2;
const MAX_LIGHT_BYTES = 64 * 1024;
const OUTPUT_OVERHEAD_BYTES = 4096;

export interface Judging {
  whose: ContestantProblem & { submissionId: number };
  revisionId: number;
  /** The revision whose test cases the submission answered. */
  testSetId: number;
  current: 0 | 1;
  /** The submission's outputs were erased with their sender's account. */
  erased: 0 | 1;
}

interface Output {
  testCaseId: number;
  versionId: number;
  input: string;
  output: string;
  size: number;
}

const JUDGING = `SELECT j.revision_id AS revisionId, s.revision_id AS testSetId, current, erased, s.id AS submissionId,
    contest_id AS contestId, contestant_id AS contestantId, problem_id AS problemId
  FROM judgings j CROSS JOIN submissions s ON s.id = j.submission_id WHERE j.id = ?`;

export function judgingById({ db }: App, id: number): Judging {
  const row = db.get(JUDGING, id) as Omit<Judging, 'whose'> & Judging['whose'];
  const { revisionId, testSetId, current, erased, submissionId, contestId, contestantId, problemId } = row;
  return { whose: { submissionId, contestId, contestantId, problemId }, revisionId, testSetId, current, erased };
}

export function outputsOf({ db }: App, submissionId: number): Output[] {
  const sql = `SELECT test_case_id AS testCaseId, version_id AS versionId, input_hash AS input, output_hash AS output,
      output_size AS size
    FROM outputs WHERE submission_id = ?`;
  return db.all<Output>(sql, submissionId);
}

function describeOutput(app: App, whose: ContestantProblem, revision: Revision, sent: Output): OutputToJudge {
  const { testCaseId, versionId, input, output } = sent;
  const { rules } = revision;
  const versions = (revision.history.get(testCaseId) ?? []).filter(({ id }) => id <= versionId);
  if (versions[0]?.id !== versionId) throw new Error(`Revision ${revision.id} does not know version ${versionId}.`);
  const testCase = versionToJudgeBy(revision, versions[0]);
  const withAnswer = (version: TestCase, input: string): InputAndAnswer => ({
    input,
    answer: answerFor(app, rules, version, input)?.hash ?? null,
  });
  const ownInputs = versions.some(({ recipe }) => recipe)
    ? inputsEverGiven(app, whose, testCaseId, OWN_INPUTS_TRIED)
    : [];
  const earlier = [
    ...ownInputs.filter((hash) => hash !== input).map((hash) => withAnswer(testCase, hash)),
    ...versions
      .filter((version) => version.input.hash !== input)
      .map((version) => withAnswer(version, version.input.hash)),
  ].slice(0, EARLIER_INPUTS_TRIED);
  const { answer } = withAnswer(testCase, input);
  return {
    testCaseId,
    output,
    input,
    answer,
    criteria: criteriaFor(rules, testCase.settings),
    earlier,
    // A checker may need a supplied answer's very form, which no solver can bring back.
    solver: rules.checkers.length > 0 && testCase.suppliedAnswer?.hash === answer ? null : rules.solver,
    visualiser: null,
    isPersonal: input !== testCase.input.hash,
  };
}

const isPlainComparison = ({ answer, criteria: { checkers, comparison } }: OutputToJudge): boolean =>
  answer !== null && checkers.length === 0 && !comparison.measure && comparison.masks.length === 0;

export function taskOf(app: App, { whose, revisionId, testSetId }: Judging): JudgeTask {
  const revision = revisionById(app, revisionId);
  const outputs = outputsOf(app, whose.submissionId);
  const described = outputs.map((sent) => describeOutput(app, whose, revision, sent));
  const isSmall = outputs.reduce((bytes, { size }) => bytes + OUTPUT_OVERHEAD_BYTES + size, 0) <= MAX_LIGHT_BYTES;
  return {
    kind: 'judge',
    outputs: described,
    isLight: isSmall && described.every(isPlainComparison),
    inputs: mistakableInputs(app, whose, revisionPlayed(app, { revisionId, testSetId }), outputs),
  };
}

export const judgeTask = (app: App, judgingId: number): JudgeTask => taskOf(app, judgingById(app, judgingId));

export function withSmallOutputs(app: App, task: JudgeTask): JudgeTask {
  const carried: JudgeTask['carried'] = {};
  for (const { output } of task.outputs) {
    const content = smallOutput(app, output);
    if (content) carried[output] = content.toString('base64');
  }
  return { carried, ...task };
}

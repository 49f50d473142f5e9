import { judgeError } from '../../../common/assessments.ts';
import type { InputAndAnswer, JudgeTask, OutputResult, OutputToJudge } from '../../../common/jobs.ts';
import { worstVerdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { smallOutput } from '../../base/storage/small-outputs.ts';
import { giveBackIfMisled } from '../contests/attempts.ts';
import type { ContestantProblem } from '../contests/contestants.ts';
import { contestById } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { watchForCopies } from '../inputs/copies.ts';
import { inputsEverGiven } from '../inputs/personal-tests.ts';
import { answerFor, keepAnswer } from '../problems/answers.ts';
import { versionToJudgeBy } from '../problems/compare-revisions.ts';
import { criteriaFor } from '../problems/model.ts';
import { type Revision, revisionById } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import { recordVisualiserFaults } from '../problems/visualiser-faults.ts';
import { withholdsFromOwner } from '../standings/mask.ts';
import { mistakableInputs } from './mistakable-inputs.ts';
import { withPictureIfItFits, withRoomForPictures } from './picture-quota.ts';
import { feedRejudge } from './rejudges.ts';

const EARLIER_INPUTS_TRIED = 5;
const OWN_INPUTS_TRIED = 2;
const MAX_LIGHT_BYTES = 64 * 1024;
const OUTPUT_OVERHEAD_BYTES = 4096;

interface Judging {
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

function judgingById({ db }: App, id: number): Judging {
  const row = db.get(JUDGING, id) as Omit<Judging, 'whose'> & Judging['whose'];
  const { revisionId, testSetId, current, erased, submissionId, contestId, contestantId, problemId } = row;
  return { whose: { submissionId, contestId, contestantId, problemId }, revisionId, testSetId, current, erased };
}

function outputsOf({ db }: App, submissionId: number): Output[] {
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
    visualiser: rules.visualiser,
    isPersonal: input !== testCase.input.hash,
  };
}

/** An erased submission has no outputs, so its judging repeats the results that last counted. */
function repeatResults(app: App, judgingId: number, { whose, current }: Judging): void {
  const { db } = app;
  const lastId = db.number(
    'SELECT id FROM judgings WHERE submission_id = ? AND verdict IS NOT NULL ORDER BY current DESC, id DESC',
    whose.submissionId,
  );
  const columns = 'test_case_id, verdict, score, phrases, admin_message, text_digest, value, final_value, final_score';
  db.run(
    `INSERT INTO results (judging_id, ${columns}) SELECT ?, ${columns} FROM results WHERE judging_id = ?`,
    judgingId,
    lastId,
  );
  db.run(
    'UPDATE judgings SET verdict = (SELECT verdict FROM judgings WHERE id = ?), judged_at = ? WHERE id = ?',
    lastId,
    app.clock(),
    judgingId,
  );
  if (!current) feedRejudge(app, whose.problemId);
}

const isPlainComparison = ({ answer, visualiser, criteria: { checkers, comparison } }: OutputToJudge): boolean =>
  answer !== null && !visualiser && checkers.length === 0 && !comparison.measure && comparison.masks.length === 0;

function taskOf(app: App, { whose, revisionId, testSetId }: Judging): JudgeTask {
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

function withSmallOutputs(app: App, task: JudgeTask): JudgeTask {
  const carried: JudgeTask['carried'] = {};
  for (const { output } of task.outputs) {
    const content = smallOutput(app, output);
    if (content) carried[output] = content.toString('base64');
  }
  return { carried, ...task };
}

export const judgeSubmission: JobKind = {
  task(app, judgingId) {
    const judging = judgingById(app, judgingId);
    if (judging.erased) return { kind: 'judge', outputs: [], inputs: {} };
    return withSmallOutputs(app, withRoomForPictures(app, judging.whose.contestantId, taskOf(app, judging)));
  },

  finish(app, judgingId, outcome) {
    const { db } = app;
    const judging = judgingById(app, judgingId);
    const { whose, current } = judging;
    const { submissionId } = judging.whose;
    if (judging.erased) return repeatResults(app, judgingId, judging);
    const results: OutputResult[] =
      outcome.kind === 'judged'
        ? outcome.results.map((result) => withPictureIfItFits(app, whose.contestantId, result))
        : outputsOf(app, submissionId).map(({ testCaseId }) => ({
            testCaseId,
            likeness: null,
            textDigest: null,
            ...judgeError(outcome.kind === 'rejected' ? outcome.message : 'The worker answered another kind of job.'),
          }));
    for (const result of results) {
      const { testCaseId, verdict, score, value, final, picture, message, adminMessage, difference } = result;
      db.run(
        `INSERT INTO results (judging_id, test_case_id, verdict, score, phrases, admin_message, difference, text_digest,
          value, picture_hash, picture_name, final_value, final_score) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        judgingId,
        testCaseId,
        verdict,
        score,
        JSON.stringify(message),
        adminMessage,
        difference && JSON.stringify(difference),
        result.textDigest,
        value ?? null,
        picture?.hash ?? null,
        picture?.name ?? null,
        final?.value ?? null,
        final?.score ?? null,
      );
    }
    recordVisualiserFaults(app, { id: judgingId, problemId: whose.problemId, revisionId: judging.revisionId }, results);
    const verdict = worstVerdict(results.map((result) => result.verdict));
    db.run('UPDATE judgings SET verdict = ?, judged_at = ? WHERE id = ?', verdict, app.clock(), judgingId);
    for (const computed of outcome.kind === 'judged' ? outcome.computed : []) keepAnswer(app, computed);
    if (results.some(({ final }) => final))
      db.run('UPDATE contests SET has_final_values = 1 WHERE id = ? AND NOT has_final_values', whose.contestId);
    if (!current) return feedRejudge(app, whose.problemId);
    const isRejected = verdict === 'wrong-answer' || verdict === 'partial';
    if (isRejected && !withholdsFromOwner(app, contestById(app, whose.contestId), whose.problemId))
      giveBackIfMisled(app, submissionId);
    for (const result of results) watchForCopies(app, whose, result);
  },
};

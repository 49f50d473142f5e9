// A setter tries outputs on their problem. They are judged as a contestant's would be, and recorded nowhere.

import type { JudgeTask, OutputResult, OutputToJudge } from '../../../common/jobs.ts';
import { type App, perApp } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import type { FinalOutcome, JobKind } from '../../base/queue/job-kind.ts';
import { conflict, invalid, notFound } from '../../base/refusal.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import { enqueueJob, forgetJob } from '../owed-jobs.ts';
import { answerFor } from '../problems/answers.ts';
import { criteriaFor, type ProblemRules, type TestCaseContent } from '../problems/model.ts';
import { problemNamed } from '../problems/problems.ts';
import { findTestCase, revisionById } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';

export interface TriedOutput {
  testCase: TestCase;
  result: OutputResult;
}

const waitersOf = perApp(() => new Map<number, (outcome: FinalOutcome) => void>());

export function toJudge(
  app: App,
  rules: ProblemRules,
  testCase: Pick<TestCase, keyof TestCaseContent | 'testCaseId'>,
  output: string,
): OutputToJudge {
  const input = testCase.input.hash;
  return {
    ...{ testCaseId: testCase.testCaseId, input, output },
    answer: answerFor(app, rules, testCase, input)?.hash ?? null,
    criteria: criteriaFor(rules, testCase.settings),
    earlier: [],
    solver: rules.solver,
    visualiser: rules.visualiser,
    isPersonal: false,
  };
}

/** The job is given up when its client leaves, since nobody else could learn its outcome. */
function outcomeOf(app: App, problemId: number, task: JudgeTask, client: Client): Promise<FinalOutcome> {
  const { db } = app;
  const id = db.transaction(() => {
    const made = db.insert('INSERT INTO trials (problem_id, task) VALUES (?, ?)', problemId, JSON.stringify(task));
    enqueueJob(app, 'setter-trial', made, 'prepare');
    return made;
  });
  return new Promise<FinalOutcome>((resolve) => {
    waitersOf(app).set(id, resolve);
    client.once('close', () => resolve({ kind: 'rejected', message: 'The sender left.', difference: null }));
  }).finally(() => {
    waitersOf(app).delete(id);
    db.transaction(() => db.run('DELETE FROM trials WHERE id = ?', id) && forgetJob(app, 'setter-trial', id));
  });
}

export async function judgeUnrecorded(
  app: App,
  problemId: number,
  task: JudgeTask,
  client: Client,
): Promise<OutputResult[]> {
  const outcome = await outcomeOf(app, problemId, task, client);
  if (outcome.kind === 'judged') return outcome.results;
  throw conflict(`It could not be judged. ${'message' in outcome ? outcome.message : ''}`);
}

/** Each output comes in a field that is named after its test case. Their files go with the next unused ones. */
export function tryOutputs(app: App, slug: string, upload: Upload): Promise<TriedOutput[]> {
  const { outputBytes, uploadBytes, uploadFiles } = app.settings.limits;
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, { fileBytes: outputBytes, totalBytes: uploadBytes, files: uploadFiles });
    const problem = problemNamed(app, slug);
    const revision = revisionById(app, problem.revisionId);
    const named = sent.files
      .filter(({ field }) => field !== 'source')
      .map((file) => ({ file, testCase: findTestCase(revision, file.field) ?? notFound('test case') }));
    if (named.length === 0) throw invalid('No output was sent. Name each field after its test case.');
    for (const { file } of named) await staging.keep(file);
    upload.confirmSender();
    const outputs = named.map(({ file, testCase }) => toJudge(app, revision.rules, testCase, file.hash));
    const results = await judgeUnrecorded(app, problem.id, { kind: 'judge', outputs, inputs: {} }, sent.client);
    const testCases = new Map(named.map(({ testCase }) => [testCase.testCaseId, testCase]));
    return results.map((result) => ({ testCase: testCases.get(result.testCaseId) as TestCase, result }));
  });
}

export const judgeTrial: JobKind = {
  task: ({ db }, id) => JSON.parse(db.column<string>('SELECT task FROM trials WHERE id = ?', id)[0] ?? ''),

  finish(app, id, outcome) {
    app.db.run('DELETE FROM trials WHERE id = ?', id);
    app.db.afterCommit(() => waitersOf(app).get(id)?.(outcome));
  },
};

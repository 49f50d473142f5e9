import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { measureOf } from '../../../common/checker-kinds.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { answerFor } from '../../domain/problems/answers.ts';
import { inputNames } from '../../domain/problems/input-names.ts';
import { criteriaFor } from '../../domain/problems/model.ts';
import { findTestCase } from '../../domain/problems/revisions.ts';
import { sampleSubmissionFile } from '../../domain/problems/sample-submission.ts';
import { statementFile } from '../../domain/problems/shown-statement.ts';
import type { TestCase } from '../../domain/problems/versions.ts';
import { showsAnswer } from '../../domain/standings/mask.ts';
import { onceInputsAreReady, openWithInputs, requireInput } from '../../domain/submissions/give-inputs.ts';
import { inputFor } from '../../domain/submissions/input-for.ts';
import { type OpenedProblem, openProblem } from '../../domain/submissions/opened-problem.ts';
import { sendSharedZip, sendZip } from '../http/downloads.ts';
import { wantedProblem } from '../http/named.ts';
import type { Call } from '../http/route.ts';
import { describeFile, sendBlob, sendFile, sendSharedText } from '../http/send-files.ts';

function namedInput(call: Call): Promise<{ opened: OpenedProblem; testCase: TestCase; input: BlobRef }> {
  return onceInputsAreReady(call.response, async () => {
    const opened = await openWithInputs(call.app, wantedProblem(call));
    const testCase = findTestCase(opened.revision, call.param('test')) ?? notFound('test case');
    return { opened, testCase, input: requireInput(call.app, opened, testCase) };
  });
}

const savedAs = ({ revision }: OpenedProblem, { testCaseId }: TestCase): string =>
  inputNames(revision).get(testCaseId) as string;

export async function sendInput(call: Call): Promise<void> {
  const { opened, testCase, input } = await namedInput(call);
  const name = savedAs(opened, testCase);
  await (input.hash === testCase.input.hash
    ? sendSharedText(call, input, name)
    : sendBlob(call, input.hash, name, 'save'));
}

export async function sendAnswer(call: Call): Promise<void> {
  const { opened, testCase, input } = await namedInput(call);
  if (!showsAnswer(call.app, opened.contest, opened.problem, testCase.kind))
    throw new Refusal(403, 'secret', "This test case's answer is secret.");
  const answer = answerFor(call.app, opened.revision.rules, testCase, input.hash) ?? notFound('answer');
  await sendBlob(call, answer.hash, `${testCase.name}.ans`, 'save');
}

export async function sendSampleSubmission(call: Call): Promise<void> {
  const { app, response } = call;
  const { opened, testCase, input } = await namedInput(call);
  const { rules } = opened.revision;
  const measure = measureOf(criteriaFor(rules, testCase.settings));
  const answer = answerFor(app, rules, testCase, input.hash);
  if (!measure || !answer) return notFound('file');
  const path = await sampleSubmissionFile(app, { input, answer }, measure, {
    group: opened.contest.slug,
    member: opened.problem.slug,
  });
  describeFile(response, `${testCase.name}_sample_submission.csv`, 'save');
  await sendFile(response, path);
}

export function sendStatementFile(call: Call): Promise<void> {
  const name = call.param('name');
  const { problem } = openProblem(call.app, wantedProblem(call));
  return sendBlob(call, statementFile(call.app, problem, name).hash, name, 'show');
}

/** Outside an attempt, a timed problem has only its samples to give. */
export async function sendAllInputs(call: Call): Promise<void> {
  const { app, param } = call;
  const { entries, isShared } = await onceInputsAreReady(call.response, async () => {
    const opened = await openWithInputs(call.app, wantedProblem(call));
    const testCases = opened.revision.testSet.filter((testCase) => !opened.timed || inputFor(app, opened, testCase));
    const inputs = testCases.map(
      (testCase) => [savedAs(opened, testCase), requireInput(app, opened, testCase)] as const,
    );
    return { entries: new Map(inputs), isShared: opened.given.size === 0 };
  });
  const name = `${param('problem')}-inputs.zip`;
  await (isShared ? sendSharedZip(call, name, entries) : sendZip(call, name, () => entries));
}

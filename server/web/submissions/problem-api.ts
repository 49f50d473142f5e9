import { z } from 'zod';
import { OBJECTIVES } from '../../../common/values.ts';
import { isValid, shownPoints } from '../../../common/verdict.ts';
import { isPuzzle, objectiveOf } from '../../domain/problems/model.ts';
import { statementOf } from '../../domain/problems/problems.ts';
import { isOpenEndedProblem } from '../../domain/problems/revisions.ts';
import { fieldFor } from '../../domain/standings/own-results.ts';
import { openWithInputs } from '../../domain/submissions/give-inputs.ts';
import { costOfPartialUpload, sendsTogether } from '../../domain/submissions/partial-upload.ts';
import { needsSource } from '../../domain/submissions/source-file.ts';
import { type ApiRoute, download, endpoint } from '../http/endpoint.ts';
import { worded } from '../http/languages.ts';
import { wantedProblem } from '../http/named.ts';
import { instant, iso, text, truth, whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';
import { ownProgress } from './own-progress.ts';
import { sendAllInputs, sendInput, sendSampleSubmission, sendStatementFile } from './send-inputs.ts';

const PROBLEM = '/contests/:contest/problems/:problem';

export const problemReply = z.object({
  slug: text,
  label: text,
  title: text,
  tests: z.array(
    z.object({
      name: text,
      kind: z.enum(['sample', 'secret']),
      solved: truth,
      practice: truth.optional().describe('It is solved only by an upload that is not ranked.'),
      remaining: whole.nullable(),
      personal: truth,
      inputName: text,
      value: z.number().nullable().describe('Of your output that counts.'),
      best: z.number().nullable().describe('The best value so far, where values compare.'),
      points: z.number().nullable(),
    }),
  ),
  attempt: z
    .object({
      status: z.enum(['none', 'open', 'solved', 'failed', 'expired', 'given-back']),
      seconds: whole,
      end: instant.nullable(),
      left: whole.nullable(),
    })
    .nullable(),
  objective: z.enum(OBJECTIVES).nullable().describe('Which way values are better, where there are any.'),
  score: z.number().nullable().describe('Your points on this problem.'),
  costOfPartial: text.nullable().describe('What it could cost to send only some of the outputs.'),
  countsAsWhole: truth.describe('An upload replaces all earlier outputs, even those that it lacks.'),
  puzzle: truth.describe('It has no input. Send the text of a guess in the field `answer`.'),
  sourceRequired: truth,
  nextUploadAt: instant.nullable().describe('Set during a wait, or past the day’s cap.'),
  uploadsLeftToday: whole.nullable(),
  attachments: z.array(text),
});

export async function describeProblem(call: Call): Promise<z.output<typeof problemReply>> {
  const { app } = call;
  const opened = await openWithInputs(app, wantedProblem(call));
  const { slug, label, title } = opened.problem;
  const { contest, problem } = opened;
  const field = await fieldFor(app, contest, call.user, [problem], 'latest');
  const progress = await ownProgress(app, opened, field);
  const tests = progress.tests.map((test) => {
    const { name, kind, solved, isSolvedInPractice, remaining, personal, inputName, standing, own } = test;
    const value =
      standing && (standing.isRanked || kind === 'sample') && isValid(standing.verdict)
        ? (standing.finalValue ?? standing.value)
        : null;
    return {
      name,
      kind,
      solved: solved || isSolvedInPractice,
      ...(isSolvedInPractice && { practice: true }),
      remaining,
      personal,
      inputName,
      value,
      best: (field && own?.best) ?? null,
      points: own && own.points !== null ? shownPoints(own.points) : null,
    };
  });
  const state = progress.attempt;
  const attempt = state && {
    status: state.status,
    seconds: state.rules.seconds,
    end: state.expiresAt === null ? null : iso(state.expiresAt),
    left: state.left,
  };
  const cost = costOfPartialUpload(opened, app.clock());
  const { pause, leftToday } = progress.pace;
  return {
    slug,
    label,
    title,
    tests,
    attempt,
    objective: isOpenEndedProblem(opened.revision) ? (objectiveOf(opened.revision.rules) ?? 'max') : null,
    score: progress.own.score && shownPoints(progress.own.score),
    costOfPartial: cost && worded(call.request, cost),
    countsAsWhole: sendsTogether(opened),
    puzzle: isPuzzle(opened.revision.rules),
    sourceRequired: needsSource(opened),
    nextUploadAt: pause?.until ? iso(pause.until) : null,
    uploadsLeftToday: leftToday,
    attachments: Object.keys(statementOf(app, problem).attachments),
  };
}

export const problemApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: PROBLEM,
    access: 'user',
    name: 'getProblem',
    summary: 'Where you stand on a problem',
    reply: problemReply,
    handle: describeProblem,
  }),
  download({
    method: 'get',
    path: `${PROBLEM}/files/:name`,
    access: 'user',
    name: 'getAttachment',
    summary: 'A file that comes with the statement',
    replyType: 'application/octet-stream',
    handle: sendStatementFile,
  }),
  download({
    method: 'get',
    path: `${PROBLEM}/inputs.zip`,
    access: 'user',
    priority: 'first',
    name: 'getInputs',
    summary: 'All your inputs',
    replyType: 'application/zip',
    handle: sendAllInputs,
  }),
  download({
    method: 'get',
    path: `${PROBLEM}/tests/:test/input`,
    access: 'user',
    priority: 'first',
    name: 'getInput',
    summary: 'Your input for a test case',
    replyType: 'text/plain',
    handle: sendInput,
  }),
  download({
    method: 'get',
    path: `${PROBLEM}/tests/:test/sample-submission.csv`,
    access: 'user',
    name: 'getSampleSubmission',
    summary: 'For a table of predictions, an output with the right headers and ids',
    replyType: 'text/plain',
    handle: sendSampleSubmission,
  }),
];

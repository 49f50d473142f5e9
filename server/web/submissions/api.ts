import { z } from 'zod';
import { isValid, shownPoints } from '../../../common/verdict.ts';
import type { ShownOutput } from '../../domain/standings/read-outputs.ts';
import type { Submission } from '../../domain/standings/read-submissions.ts';
import { choose } from '../../domain/submissions/choose.ts';
import { progressOf } from '../../domain/submissions/progress.ts';
import { submit } from '../../domain/submissions/submit.ts';
import { openOnceJudged } from '../../domain/submissions/wait-for-verdict.ts';
import { type ApiRoute, download, endpoint } from '../http/endpoint.ts';
import { worded } from '../http/languages.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedId, namedSubmission, wantedProblem } from '../http/named.ts';
import { differenceRows, instant, iso, text, truth, verdictName, whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';
import { filteredSubmissions } from './filter.ts';
import { gainOf } from './gain.ts';
import { sendAllOutputs, sendOutput, sendPicture, sendSource } from './send-outputs.ts';
import { asideFields, countNamedAgain, setAsideAudit, setNamedAside } from './set-aside.ts';

const MAX_WAIT_SECONDS = 120;

const summaryReply = z.object({
  id: whole,
  contest: text,
  problem: text,
  username: text,
  sender: text.describe('In a team, the member who sent it.'),
  share: z.number().optional().describe('Of its points, if it was late.'),
  time: instant,
  status: z.enum(['pending', 'judged', 'withheld']),
  chosen: truth.optional(),
  verdict: verdictName.nullable(),
  value: z.number().nullable().describe("The sum of its valid outputs' values."),
  openEnded: truth.describe('An accepted output is only valid, and may be bettered.'),
  sourceFor: whole.optional().describe('It only brings another source file for that submission.'),
  note: text,
  setAside: text.optional().describe('Why it counts for nothing.'),
});
const outputReply = z.object({
  test: text,
  verdict: verdictName.nullable(),
  score: z.number().nullable(),
  value: z.number().nullable(),
  finalValue: z.number().optional().describe('For staff, and for all once the results are released.'),
  picture: truth.optional(),
  message: text,
  ...z
    .object({ line: whole, column: whole, text: text.nullable(), difference: differenceRows, adminMessage: text })
    .partial().shape,
});

function summarise(submission: Submission): z.output<typeof summaryReply> {
  return {
    id: submission.id,
    contest: submission.contest.slug,
    problem: submission.problemSlug,
    username: submission.username,
    sender: submission.sender,
    ...(submission.share < 1 && { share: submission.share }),
    time: iso(submission.submittedAt),
    status: submission.isWithheld ? 'withheld' : submission.verdict ? 'judged' : 'pending',
    ...(submission.isChosen && { chosen: true }),
    verdict: submission.verdict,
    value: submission.value,
    openEnded: submission.isOpenEnded,
    ...(submission.sourceFor && { sourceFor: submission.sourceFor }),
    note: submission.note,
    ...(submission.setAside && { setAside: submission.setAside }),
  };
}

function describeOutput({ request }: Call, output: ShownOutput): z.output<typeof outputReply> {
  const { name, verdict, value, finalValue, score, picture, message, place, rows, adminMessage } = output;
  return {
    test: name,
    verdict,
    score: verdict && shownPoints(score),
    value: isValid(verdict) ? value : null,
    ...(finalValue !== null && { finalValue }),
    ...(picture && { picture: true }),
    message: worded(request, message),
    ...place,
    ...(rows.length > 0 && { difference: rows }),
    ...(adminMessage && { adminMessage }),
  };
}

export const submissionApi: ApiRoute[] = [
  endpoint({
    method: 'post',
    path: '/contests/:contest/problems/:problem/submissions',
    access: 'user',
    name: 'submit',
    summary: 'Upload outputs: in `files`, matched by name, or each in a field named after its test case',
    query: z.object({ note: text.optional().describe('Your own words on it, up to 200 characters.') }),
    files: { files: 'many', source: 'one' },
    status: 202,
    reply: z.object({ id: whole, repeated: truth, sourceFor: summaryReply.shape.sourceFor }),
    handle: (call, { query }) => submit(call.app, wantedProblem(call), uploadOf(call.request), call.response, query()),
  }),
  endpoint({
    method: 'get',
    path: '/submissions/:id',
    access: 'user',
    name: 'getSubmission',
    summary: 'A submission and its verdicts',
    query: z.object({
      wait: z.coerce.number('Use a number of seconds.').min(0).default(0),
    }),
    reply: summaryReply.extend({
      outputs: z.array(outputReply),
      gain: z.number().optional().describe('What it did to your points, against today’s best values.'),
      progress: z.object({ done: whole, all: whole }).optional().describe('While a long upload is judged.'),
      drawing: truth.optional().describe('Its pictures are still being drawn. A request for one waits for it.'),
      closed: text.optional().describe('Why only its marks can be read for now.'),
    }),
    async handle(call, { query }) {
      const ms = 1000 * Math.min(query().wait, MAX_WAIT_SECONDS);
      const { submission, outputs, closure } = await openOnceJudged(
        call.app,
        call.user,
        namedId(call),
        ms,
        call.response,
      );
      const progress = progressOf(call.app, submission);
      const gain = await gainOf(call, submission, 'latest');
      return {
        ...summarise(submission),
        ...(gain !== null && { gain: shownPoints(gain) }),
        ...(progress && { progress }),
        ...(submission.isDrawing && { drawing: true }),
        outputs: outputs.map((output) => describeOutput(call, output)),
        ...(closure && { closed: worded(call.request, closure.words) }),
      };
    },
  }),
  endpoint({
    method: 'get',
    path: '/submissions',
    access: 'user',
    name: 'listSubmissions',
    summary: 'List submissions',
    filters: ['contest', 'problem', 'username', 'verdict', 'page'],
    reply: z.object({ submissions: z.array(summaryReply), more: truth }),
    handle(call) {
      const { items, more } = filteredSubmissions(call);
      return { submissions: items.map(summarise), more };
    },
  }),
  endpoint({
    method: 'put',
    path: '/submissions/:id/chosen',
    access: 'user',
    name: 'chooseSubmission',
    summary: 'Mark a submission for the final ranking',
    handle: (call) => choose(call.app, call.user, namedSubmission(call).submission, true),
  }),
  endpoint({
    method: 'delete',
    path: '/submissions/:id/chosen',
    access: 'user',
    name: 'unchooseSubmission',
    summary: 'Take that mark off',
    handle: (call) => choose(call.app, call.user, namedSubmission(call).submission, false),
  }),
  endpoint({
    method: 'put',
    path: '/submissions/:id/set-aside',
    access: 'organiser-of-submission',
    name: 'setAside',
    audit: setAsideAudit,
    summary: 'Make a submission count for nothing',
    body: asideFields,
    handle: setNamedAside,
  }),
  endpoint({
    method: 'delete',
    path: '/submissions/:id/set-aside',
    access: 'organiser-of-submission',
    name: 'countAgain',
    audit: setAsideAudit,
    summary: 'Let a submission count again',
    handle: countNamedAgain,
  }),
  download({
    method: 'get',
    path: '/submissions/:id/outputs.zip',
    access: 'user',
    name: 'getOutputs',
    summary: 'All its outputs',
    replyType: 'application/zip',
    handle: sendAllOutputs,
  }),
  download({
    method: 'get',
    path: '/submissions/:id/outputs/:test',
    access: 'user',
    name: 'getOutput',
    summary: 'One of its outputs',
    replyType: 'text/plain',
    handle: sendOutput,
  }),
  download({
    method: 'get',
    path: '/submissions/:id/pictures/:test',
    access: 'user',
    name: 'getPicture',
    summary: 'The picture of one of its outputs',
    replyType: 'image/*',
    handle: sendPicture,
  }),
  download({
    method: 'get',
    path: '/submissions/:id/source',
    access: 'user',
    name: 'getSource',
    summary: 'Its source file',
    replyType: 'text/plain',
    handle: sendSource,
  }),
];

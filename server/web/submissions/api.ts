import { z } from 'zod';
import { shownPoints } from '../../../common/verdict.ts';
import { parse } from '../../base/fields.ts';
import { listSubmissions, type Submission } from '../../domain/submissions/list.ts';
import {
  type OpenedSubmission,
  openSubmission,
  sendAllOutputs,
  sendOutput,
  sendSource,
} from '../../domain/submissions/own-submission.ts';
import { submit } from '../../domain/submissions/submit.ts';
import { waitForVerdict } from '../../domain/submissions/wait-for-verdict.ts';
import { paged } from '../http/paging.ts';
import type { Route } from '../http/route.ts';
import { submissionFilter } from './filter.ts';

const LONGEST_WAIT_SECONDS = 120;

export const waitQuery = z.object({ wait: z.coerce.number('Use a number of seconds.').min(0).default(0) });

function summarise(submission: Submission): object {
  return {
    id: submission.id,
    contest: submission.contestSlug,
    problem: submission.problemSlug,
    username: submission.username,
    time: new Date(submission.submittedAt).toISOString(),
    status: submission.verdict ? 'judged' : 'pending',
    verdict: submission.verdict,
  };
}

function describe({ submission, outputs }: OpenedSubmission): object {
  return {
    ...summarise(submission),
    outputs: outputs.map(({ name, verdict, score, message, place, rows, adminMessage }) => ({
      test: name,
      verdict,
      score: verdict && shownPoints(score),
      message,
      ...place,
      ...(rows.length > 0 && { difference: rows }),
      ...(adminMessage && { adminMessage }),
    })),
  };
}

export const submissionApi: Route[] = [
  {
    method: 'post',
    path: '/contests/:contest/problems/:problem/submissions',
    access: 'user',
    async handle(call) {
      const receipt = await submit(call);
      call.response.status(202).json(receipt);
    },
  },
  {
    method: 'get',
    path: '/submissions/:id',
    access: 'user',
    async handle(call) {
      const { app, request, response } = call;
      const wait = Math.min(parse(waitQuery, request.query).wait, LONGEST_WAIT_SECONDS);
      let opened = openSubmission(call);
      if (opened.submission.verdict === null && wait > 0) {
        await waitForVerdict(app, opened.submission.id, wait * 1000, response);
        if (response.closed) return;
        opened = openSubmission(call);
      }
      response.json(describe(opened));
    },
  },
  {
    method: 'get',
    path: '/submissions',
    access: 'user',
    handle(call) {
      const { app, request, response, user } = call;
      const filter = { ...submissionFilter(call), ...(user.role !== 'admin' && { userId: user.id }) };
      const { items, more } = paged(request, (limit, offset) => listSubmissions(app, filter, limit, offset));
      response.json({ submissions: items.map(summarise), more });
    },
  },
  { method: 'get', path: '/submissions/:id/outputs.zip', access: 'user', handle: sendAllOutputs },
  { method: 'get', path: '/submissions/:id/outputs/:test', access: 'user', handle: sendOutput },
  { method: 'get', path: '/submissions/:id/source', access: 'user', handle: sendSource },
];

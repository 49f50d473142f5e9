import { z } from 'zod';
import { inWords } from '../../../common/words/phrases.ts';
import { notFound } from '../../base/refusal.ts';
import { endHold, putOnHold } from '../../domain/judging/judgings.ts';
import { openRejudge } from '../../domain/judging/rejudges.ts';
import { checkupOf } from '../../domain/problems/checkups.ts';
import { changedResults } from '../../domain/rejudging/changes.ts';
import { applyRejudge, cancelRejudge } from '../../domain/rejudging/end-rejudge.ts';
import { movesOfRejudge, progressOf } from '../../domain/rejudging/preview.ts';
import type { ApiRoute } from '../http/endpoint.ts';
import { endpoint } from '../http/endpoint.ts';
import { namedId, namedProblem } from '../http/named.ts';
import { paged, pageOf } from '../http/paging.ts';
import { checkupFields, differenceRows, text, truth, verdictName, whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';

const PROBLEM = '/problems/:problem';

const hold = z.object({ onHold: truth });
const difference = z.object({
  line: whole,
  column: whole,
  outputLine: text.nullable(),
  summary: text,
  rows: differenceRows,
});
const rejudgeReply = z.object({
  id: whole,
  description: text,
  state: z.enum(['preparing', 'failed', 'judging', 'ready']),
  done: whole,
  total: whole,
  faults: z.array(z.object({ test: text, message: text, difference: difference.nullable() })),
  ...checkupFields,
  changes: z.array(
    z.object({ submission: whole, username: text, test: text, before: verdictName, after: verdictName }),
  ),
  moves: z.array(z.object({ contest: text, username: text, before: whole, after: whole })),
  more: truth,
});

async function describeRejudge(call: Call): Promise<z.output<typeof rejudgeReply>> {
  const { app, request } = call;
  const rejudge = openRejudge(app, namedProblem(call).id) ?? notFound('rejudge');
  const progress = progressOf(app, rejudge);
  const isReady = progress.state === 'ready';
  const changes = paged(request, (...page) => (isReady ? changedResults(app, rejudge, ...page) : []));
  const moves = pageOf(request, isReady ? await movesOfRejudge(app, rejudge) : []);
  return {
    ...progress,
    faults: progress.faults.map(({ difference: found, ...fault }) => ({
      ...fault,
      difference: found && { ...found, summary: inWords(found.summary) },
    })),
    ...checkupOf(app, rejudge.problemId, rejudge.revisionId),
    changes: changes.items.map(({ submissionId, username, test, before, after }) => ({
      submission: submissionId,
      username,
      test,
      before,
      after,
    })),
    moves: moves.items.map(({ contest, username, before, after }) => ({
      contest,
      username,
      before: before.rank,
      after: after.rank,
    })),
    more: changes.more || moves.more,
  };
}

export const rejudgeApi: ApiRoute[] = [
  endpoint({
    method: 'put',
    path: `${PROBLEM}/hold`,
    access: 'admin',
    name: 'setHold',
    summary: 'Begin or end a hold',
    body: hold,
    reply: hold,
    handle(call, { body }) {
      const { onHold } = body();
      (onHold ? putOnHold : endHold)(call.app, namedProblem(call).id);
      return { onHold };
    },
  }),
  endpoint({
    method: 'get',
    path: `${PROBLEM}/rejudge`,
    access: 'admin',
    name: 'getRejudge',
    summary: "The open rejudge's progress and preview",
    filters: ['page'],
    reply: rejudgeReply,
    handle: describeRejudge,
  }),
  endpoint({
    method: 'post',
    path: `${PROBLEM}/rejudge/:id/apply`,
    access: 'admin',
    name: 'applyRejudge',
    summary: 'Apply a rejudge',
    reply: z.object({ changed: whole }),
    handle: (call) => ({ changed: applyRejudge(call.app, namedProblem(call).id, namedId(call)) }),
  }),
  endpoint({
    method: 'delete',
    path: `${PROBLEM}/rejudge/:id`,
    access: 'admin',
    name: 'cancelRejudge',
    summary: 'Cancel a rejudge',
    handle: (call) => cancelRejudge(call.app, namedProblem(call).id, namedId(call)),
  }),
];

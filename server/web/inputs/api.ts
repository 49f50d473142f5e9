import { z } from 'zod';
import { dismissCopies, listCopies } from '../../domain/inputs/copies.ts';
import { inputProgress } from '../../domain/inputs/progress.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { namedContest, namedId } from '../http/named.ts';
import { paged } from '../http/paging.ts';
import { text, truth, whole } from '../http/replies.ts';
import { inputAudits } from './audits.ts';

const CONTEST = '/contests/:contest';

const estimate = z.number().nullable();
const pool = z.object({
  test: text,
  preparing: whole,
  spare: whole,
  given: whole,
  failed: whole,
  wanted: whole,
  stopped: truth,
  bytes: estimate,
  ms: estimate,
  repeats: truth,
  lastFailure: text.nullable(),
});
const problem = z.object({
  slug: text,
  title: text,
  attempts: z.object({ seconds: whole, mostAttempts: whole.nullable(), sampleFirst: z.literal([0, 1]) }).nullable(),
  pools: z.array(pool),
  shared: z.array(z.object({ test: text, reason: text })),
});
const copy = z.object({
  submission: whole,
  contest: text,
  problem: text,
  test: text,
  sender: text,
  senderName: text,
  owner: text,
  ownerName: text,
});

export const inputApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: `${CONTEST}/inputs`,
    access: 'organiser',
    name: 'getInputProgress',
    summary: 'Progress with personal inputs',
    reply: z.object({
      problems: z.array(problem),
      remaining: z.object({ inputs: whole, seconds: estimate, bytes: estimate }),
    }),
    handle: (call) => inputProgress(call.app, namedContest(call)),
  }),
  endpoint({
    method: 'get',
    path: `${CONTEST}/copies`,
    access: 'organiser',
    name: 'listCopies',
    summary: 'Outputs flagged as copied',
    filters: ['page'],
    reply: z.object({ copies: z.array(copy), more: truth }),
    handle(call) {
      const { items, more } = paged(call.request, (...page) => listCopies(call.app, namedContest(call).id, ...page));
      return { copies: items, more };
    },
  }),
  endpoint({
    method: 'delete',
    path: '/submissions/:id/flag',
    access: 'organiser-of-submission',
    name: 'dismissFlag',
    audit: inputAudits.dismissFlag,
    summary: 'Dismiss the flag that a submission was copied',
    handle: (call) => dismissCopies(call.app, namedId(call)),
  }),
];

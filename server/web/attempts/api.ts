import { z } from 'zod';
import { changeTiming } from '../../domain/formats/set-up-contest.ts';
import { attemptFields } from '../../domain/inputs/manage-attempts.ts';
import { attemptFilter, listAttempts } from '../../domain/submissions/list-attempts.ts';
import { startAttempt } from '../../domain/submissions/start-attempt.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { namedContest, wantedProblem } from '../http/named.ts';
import { paged } from '../http/paging.ts';
import { instant, iso, text, truth, whole } from '../http/replies.ts';
import { inputAudits } from '../inputs/audits.ts';
import { describeProblem, problemReply } from '../submissions/problem-api.ts';
import { giveBackAndLog } from './give-back.ts';

const CONTEST = '/contests/:contest';

const attempt = z.object({
  id: whole,
  username: text,
  name: text,
  problem: text,
  start: instant,
  end: instant,
  givenBack: truth,
  accepted: whole,
  rejected: whole,
});

export const attemptApi: ApiRoute[] = [
  endpoint({
    method: 'post',
    path: `${CONTEST}/problems/:problem/attempts`,
    access: 'user',
    name: 'startAttempt',
    summary: 'Start a timed attempt',
    status: 201,
    reply: problemReply,
    async handle(call) {
      await startAttempt(call.app, wantedProblem(call), call.response);
      return describeProblem(call);
    },
  }),
  endpoint({
    method: 'put',
    path: `${CONTEST}/problems/:problem/timing`,
    access: 'organiser',
    name: 'setTiming',
    audit: inputAudits.time,
    summary: 'Set a problem as timed attempts',
    body: attemptFields,
    handle: (call, { body }) => changeTiming(call.app, namedContest(call), call.param('problem'), body()),
  }),
  endpoint({
    method: 'get',
    path: `${CONTEST}/attempts`,
    access: 'organiser',
    name: 'listAttempts',
    summary: 'Timed attempts',
    query: attemptFilter,
    filters: ['page'],
    reply: z.object({ attempts: z.array(attempt), more: truth }),
    handle(call, { query }) {
      const { items, more } = paged(call.request, (...page) =>
        listAttempts(call.app, namedContest(call), query(), ...page),
      );
      const attempts = items.map(({ startedAt, expiresAt, givenBack, ...rest }) => ({
        ...rest,
        start: iso(startedAt),
        end: iso(expiresAt),
        givenBack: givenBack === 1,
      }));
      return { attempts, more };
    },
  }),
  endpoint({
    method: 'post',
    path: `${CONTEST}/attempts/give-back`,
    access: 'organiser',
    name: 'giveAttemptsBack',
    audit: inputAudits.giveBack,
    summary: 'Give attempts back',
    body: z.object({ ids: z.array(z.int()) }),
    reply: z.object({ givenBack: whole }),
    handle: (call, { body }) => ({ givenBack: giveBackAndLog(call, body().ids) }),
  }),
];

import { z } from 'zod';
import { parse } from '../../base/fields.ts';
import { calledContest } from '../../domain/contests/contests.ts';
import { attemptFields, giveBackAll, setAttemptRules } from '../../domain/inputs/manage-attempts.ts';
import { attemptFilter, listAttempts } from '../../domain/submissions/list-attempts.ts';
import { startAttempt } from '../../domain/submissions/start-attempt.ts';
import { paged } from '../http/paging.ts';
import type { Route } from '../http/route.ts';
import { describeProblem } from '../submissions/problem-api.ts';

const CONTEST = '/contests/:contest';

export const attemptIds = z.object({ ids: z.array(z.int()) });

const iso = (at: number): string => new Date(at).toISOString();

export const attemptApi: Route[] = [
  {
    method: 'post',
    path: `${CONTEST}/problems/:problem/attempts`,
    access: 'user',
    async handle(call) {
      await startAttempt(call);
      call.response.status(201).json(await describeProblem(call));
    },
  },
  {
    method: 'put',
    path: `${CONTEST}/problems/:problem/timing`,
    access: 'admin',
    handle(call) {
      setAttemptRules(call.app, calledContest(call), call.param('problem'), parse(attemptFields, call.request.body));
      call.response.status(204).end();
    },
  },
  {
    method: 'get',
    path: `${CONTEST}/attempts`,
    access: 'admin',
    handle(call) {
      const filter = parse(attemptFilter, call.request.query);
      const { items, more } = paged(call.request, (limit, offset) =>
        listAttempts(call.app, calledContest(call), filter, limit, offset),
      );
      const attempts = items.map(({ startedAt, expiresAt, givenBack, ...attempt }) => ({
        ...attempt,
        start: iso(startedAt),
        end: iso(expiresAt),
        givenBack: givenBack === 1,
      }));
      call.response.json({ attempts, more });
    },
  },
  {
    method: 'post',
    path: `${CONTEST}/attempts/give-back`,
    access: 'admin',
    handle(call) {
      const { ids } = parse(attemptIds, call.request.body);
      call.response.json({ givenBack: giveBackAll(call.app, calledContest(call), ids) });
    },
  },
];

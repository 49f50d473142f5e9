import { z } from 'zod';
import {
  attemptFields,
  attemptFilter,
  giveBackAll,
  listAttempts,
  setAttemptRules,
} from '../attempts/manage-attempts.ts';
import { startAttempt } from '../attempts/start-attempt.ts';
import { describeProblem } from '../contests/api.ts';
import { type Contest, contestNamed } from '../contests/contests.ts';
import { paged } from '../http/paging.ts';
import { parse } from '../http/parse.ts';
import type { Call, Route } from '../http/route.ts';
import { listCopies } from './copies.ts';
import { inputProgress } from './progress.ts';

const CONTEST = '/contests/:contest';

export const attemptIds = z.object({ ids: z.array(z.int()) });

const named = ({ judge, param }: Call): Contest => contestNamed(judge, param('contest'));
const iso = (at: number): string => new Date(at).toISOString();

export const personalApi: Route[] = [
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
      setAttemptRules(call.judge, named(call), call.param('problem'), parse(attemptFields, call.request.body));
      call.response.status(204).end();
    },
  },
  {
    method: 'get',
    path: `${CONTEST}/inputs`,
    access: 'admin',
    handle: (call) => void call.response.json(inputProgress(call.judge, named(call))),
  },
  {
    method: 'get',
    path: `${CONTEST}/copies`,
    access: 'admin',
    handle(call) {
      const { items, more } = paged(call.request, (limit, offset) =>
        listCopies(call.judge, named(call).id, limit, offset),
      );
      call.response.json({ copies: items, more });
    },
  },
  {
    method: 'get',
    path: `${CONTEST}/attempts`,
    access: 'admin',
    handle(call) {
      const filter = parse(attemptFilter, call.request.query);
      const { items, more } = paged(call.request, (limit, offset) =>
        listAttempts(call.judge, named(call), filter, limit, offset),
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
      call.response.json({ givenBack: giveBackAll(call.judge, named(call), ids) });
    },
  },
];

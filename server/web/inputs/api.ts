import { calledContest } from '../../domain/contests/contests.ts';
import { listCopies } from '../../domain/inputs/copies.ts';
import { inputProgress } from '../../domain/inputs/progress.ts';
import { paged } from '../http/paging.ts';
import type { Route } from '../http/route.ts';

const CONTEST = '/contests/:contest';

export const personalApi: Route[] = [
  {
    method: 'get',
    path: `${CONTEST}/inputs`,
    access: 'admin',
    handle: (call) => void call.response.json(inputProgress(call.app, calledContest(call))),
  },
  {
    method: 'get',
    path: `${CONTEST}/copies`,
    access: 'admin',
    handle(call) {
      const { items, more } = paged(call.request, (limit, offset) =>
        listCopies(call.app, calledContest(call).id, limit, offset),
      );
      call.response.json({ copies: items, more });
    },
  },
];

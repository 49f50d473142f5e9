import { z } from 'zod';
import { paged, pageOf } from '../http/paging.ts';
import { parse } from '../http/parse.ts';
import type { Route } from '../http/route.ts';
import { endHold, putOnHold } from '../judging/judgings.ts';
import { checkupOf } from '../problems/checkups.ts';
import { problemNamed } from '../problems/problems.ts';
import { notFound } from '../refusal.ts';
import { changedResults } from './changes.ts';
import { applyRejudge, cancelRejudge } from './end-rejudge.ts';
import { movesOfRejudge, progressOf } from './preview.ts';
import { openRejudge } from './rejudges.ts';

const PROBLEM = '/problems/:problem';

export const holdFields = z.object({ onHold: z.boolean() });

export const rejudgeApi: Route[] = [
  {
    method: 'put',
    path: `${PROBLEM}/hold`,
    access: 'admin',
    handle({ judge, request, response, param }) {
      const { onHold } = parse(holdFields, request.body);
      judge.db.transaction(() => (onHold ? putOnHold : endHold)(judge, problemNamed(judge, param('problem')).id));
      response.json({ onHold });
    },
  },
  {
    method: 'get',
    path: `${PROBLEM}/rejudge`,
    access: 'admin',
    async handle({ judge, request, response, param }) {
      const rejudge = openRejudge(judge, problemNamed(judge, param('problem')).id) ?? notFound('rejudge');
      const progress = progressOf(judge, rejudge);
      const isReady = progress.state === 'ready';
      const changes = paged(request, (limit, offset) => (isReady ? changedResults(judge, rejudge, limit, offset) : []));
      const moves = pageOf(request, isReady ? await movesOfRejudge(judge, rejudge) : []);
      response.json({
        ...progress,
        ...checkupOf(judge, rejudge.problemId, rejudge.revisionId),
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
      });
    },
  },
  {
    method: 'post',
    path: `${PROBLEM}/rejudge/:id/apply`,
    access: 'admin',
    handle({ judge, response, param }) {
      response.json({ changed: applyRejudge(judge, problemNamed(judge, param('problem')).id, Number(param('id'))) });
    },
  },
  {
    method: 'delete',
    path: `${PROBLEM}/rejudge/:id`,
    access: 'admin',
    handle({ judge, response, param }) {
      cancelRejudge(judge, problemNamed(judge, param('problem')).id, Number(param('id')));
      response.status(204).end();
    },
  },
];

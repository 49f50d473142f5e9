import { z } from 'zod';
import { parse } from '../../base/parse.ts';
import { notFound } from '../../base/refusal.ts';
import { endHold, putOnHold } from '../../domain/judging/judgings.ts';
import { openRejudge } from '../../domain/judging/rejudges.ts';
import { checkupOf } from '../../domain/problems/checkups.ts';
import { problemNamed } from '../../domain/problems/problems.ts';
import { changedResults } from '../../domain/rejudging/changes.ts';
import { applyRejudge, cancelRejudge } from '../../domain/rejudging/end-rejudge.ts';
import { movesOfRejudge, progressOf } from '../../domain/rejudging/preview.ts';
import { paged, pageOf } from '../http/paging.ts';
import type { Route } from '../http/route.ts';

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

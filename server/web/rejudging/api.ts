import { z } from 'zod';
import { parse } from '../../base/fields.ts';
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
    handle({ app, request, response, param }) {
      const { onHold } = parse(holdFields, request.body);
      app.db.transaction(() => (onHold ? putOnHold : endHold)(app, problemNamed(app, param('problem')).id));
      response.json({ onHold });
    },
  },
  {
    method: 'get',
    path: `${PROBLEM}/rejudge`,
    access: 'admin',
    async handle({ app, request, response, param }) {
      const rejudge = openRejudge(app, problemNamed(app, param('problem')).id) ?? notFound('rejudge');
      const progress = progressOf(app, rejudge);
      const isReady = progress.state === 'ready';
      const changes = paged(request, (limit, offset) => (isReady ? changedResults(app, rejudge, limit, offset) : []));
      const moves = pageOf(request, isReady ? await movesOfRejudge(app, rejudge) : []);
      response.json({
        ...progress,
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
      });
    },
  },
  {
    method: 'post',
    path: `${PROBLEM}/rejudge/:id/apply`,
    access: 'admin',
    handle({ app, response, param }) {
      response.json({ changed: applyRejudge(app, problemNamed(app, param('problem')).id, Number(param('id'))) });
    },
  },
  {
    method: 'delete',
    path: `${PROBLEM}/rejudge/:id`,
    access: 'admin',
    handle({ app, response, param }) {
      cancelRejudge(app, problemNamed(app, param('problem')).id, Number(param('id')));
      response.status(204).end();
    },
  },
];

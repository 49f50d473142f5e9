import { z } from 'zod';
import { parse } from '../http/parse.ts';
import type { Route } from '../http/route.ts';
import { endHold, putOnHold } from '../judging/judgings.ts';
import { originOf, problemNamed } from '../problems/problems.ts';
import { notFound } from '../refusal.ts';
import { changedResults } from '../rejudging/changes.ts';
import { applyRejudge, cancelRejudge } from '../rejudging/end-rejudge.ts';
import { movesOfRejudge, progressOf } from '../rejudging/preview.ts';
import { openRejudge } from '../rejudging/rejudges.ts';
import { sendPackage } from './export-problem.ts';
import { receivePackage, receiveRules } from './receive-problem.ts';

const PROBLEM = '/problems/:problem';
const ITEMS_LISTED = 1000;

export const holdFields = z.object({ onHold: z.boolean() });

export const authoringApi: Route[] = [
  {
    method: 'post',
    path: '/problems',
    access: 'admin',
    async handle(call) {
      const problem = await receivePackage(call);
      call.response.status(202).json({ slug: problem.slug, notes: originOf(call.judge, problem).notes });
    },
  },
  { method: 'get', path: `${PROBLEM}/package.zip`, access: 'admin', handle: sendPackage },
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
    method: 'post',
    path: `${PROBLEM}/rules`,
    access: 'admin',
    async handle(call) {
      const changed = await receiveRules(call);
      call.response.status(202).json({ changed });
    },
  },
  {
    method: 'get',
    path: `${PROBLEM}/rejudge`,
    access: 'admin',
    async handle({ judge, response, param }) {
      const rejudge = openRejudge(judge, problemNamed(judge, param('problem')).id) ?? notFound('rejudge');
      const progress = progressOf(judge, rejudge);
      const isReady = progress.state === 'ready';
      const changes = (isReady ? changedResults(judge, rejudge, ITEMS_LISTED, 0) : []).map(
        ({ submissionId, username, test, before, after }) => ({
          submission: submissionId,
          username,
          test,
          before,
          after,
        }),
      );
      const moves = (isReady ? await movesOfRejudge(judge, rejudge) : [])
        .slice(0, ITEMS_LISTED)
        .map(({ contest, username, before, after }) => ({ contest, username, before: before.rank, after: after.rank }));
      response.json({ ...progress, changes, moves });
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

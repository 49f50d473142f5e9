import { retryJudgeErrors } from '../../domain/judging/judgings.ts';
import { auditLog } from '../../domain/operations/audit.ts';
import { paged } from '../http/paging.ts';
import type { Route } from '../http/route.ts';

export const operationsApi: Route[] = [
  {
    method: 'get',
    path: '/metrics',
    access: 'admin',
    async handle({ app, response }) {
      const registry = (await import('./metrics.ts')).metricsOf(app);
      response.type(registry.contentType).send(await registry.metrics());
    },
  },
  {
    method: 'get',
    path: '/audit-log',
    access: 'admin',
    handle({ app, request, response }) {
      const { items, more } = paged(request, (limit, offset) => auditLog(app, limit, offset));
      response.json({
        entries: items.map(({ at, ...entry }) => ({ time: new Date(at).toISOString(), ...entry })),
        more,
      });
    },
  },
  {
    method: 'post',
    path: '/judge-errors/retry',
    access: 'admin',
    handle: async ({ app, response }) => void response.status(202).json({ retried: await retryJudgeErrors(app) }),
  },
];

import { z } from 'zod';
import { retryJudgeErrors } from '../../domain/judging/judgings.ts';
import { auditLog } from '../../domain/operations/audit.ts';
import { type ApiRoute, download, endpoint } from '../http/endpoint.ts';
import { pagedAsync, queryText } from '../http/paging.ts';
import { instant, iso, text, truth, whole } from '../http/replies.ts';
import { operationAudits } from './audits.ts';

const auditEntry = z.object({ time: instant, username: text, words: text, action: text, details: text });

export const operationsApi: ApiRoute[] = [
  download({
    method: 'get',
    path: '/metrics',
    access: 'admin',
    name: 'getMetrics',
    summary: 'Prometheus metrics',
    replyType: 'text/plain',
    async handle({ app, response }) {
      const registry = (await import('./metrics.ts')).metricsOf(app);
      response.type(registry.contentType).send(await registry.metrics());
    },
  }),
  endpoint({
    method: 'get',
    path: '/audit-log',
    access: 'admin',
    name: 'listAuditLog',
    summary: "Admins' actions",
    filters: ['search', 'page'],
    reply: z.object({ entries: z.array(auditEntry), more: truth }),
    async handle({ app, request }) {
      const { items, more } = await pagedAsync(request, (...page) =>
        auditLog(app, queryText(request, 'search'), ...page),
      );
      return { entries: items.map(({ at, ...entry }) => ({ time: iso(at), ...entry })), more };
    },
  }),
  endpoint({
    method: 'post',
    path: '/judge-errors/retry',
    access: 'admin',
    name: 'retryJudgeErrors',
    audit: operationAudits.retry,
    summary: 'Judge every judge error afresh',
    status: 202,
    reply: z.object({ retried: whole }),
    handle: async ({ app }) => ({ retried: await retryJudgeErrors(app) }),
  }),
];

import { z } from 'zod';
import { version } from '../../../common/package-root.ts';
import { queuePrefix } from '../../base/queue/start-queue.ts';
import { invalid, notFound } from '../../base/refusal.ts';
import { Allowance, Staging } from '../../base/uploads/staging.ts';
import { replaceWorkerToken } from '../../domain/accounts/worker-token.ts';
import { type ApiRoute, download, endpoint } from '../http/endpoint.ts';
import { text } from '../http/replies.ts';
import type { AnyCall } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { operationAudits } from './audits.ts';

function hashIn({ param }: AnyCall): string {
  return /^[0-9a-f]{64}$/.test(param('hash')) ? param('hash') : notFound('file');
}

async function storeBlob(call: AnyCall): Promise<void> {
  const { app, request } = call;
  const hash = hashIn(call);
  const bytes = app.settings.limits.run.outputBytes;
  await Staging.during(app.blobs, async (staging) => {
    const file = await staging.add(
      hash,
      new Allowance({ fileBytes: bytes, totalBytes: bytes, files: 1 }).meter('The file', request),
    );
    if (file.hash !== hash) throw invalid('The content does not match its hash. Send it again.');
    await staging.keep(file);
  });
}

export const workerApi: ApiRoute[] = [
  endpoint({
    method: 'post',
    path: '/worker-token',
    access: 'admin',
    name: 'replaceWorkerToken',
    audit: operationAudits.replaceToken,
    summary: 'Replace the worker token',
    status: 201,
    reply: z.object({ token: text }),
    handle: ({ app }) => ({ token: replaceWorkerToken(app) }),
  }),
  endpoint({
    method: 'get',
    path: '/worker/hello',
    access: 'worker',
    name: 'greetServer',
    summary: "The server's version and queue",
    reply: z.object({ version: text, prefix: text.nullable() }),
    handle({ app }) {
      const sharesRedis = app.dispatcher.queue === 'redis' && app.settings.redisUrl !== null;
      return { version, prefix: sharesRedis ? queuePrefix(app) : null };
    },
  }),
  download({
    method: 'get',
    path: '/worker/blobs/:hash',
    access: 'worker',
    name: 'getBlob',
    summary: 'Fetch a blob',
    replyType: 'text/plain',
    handle: (call) => sendBlob(call, hashIn(call), 'blob', 'save'),
  }),
  endpoint({
    method: 'put',
    path: '/worker/blobs/:hash',
    access: 'worker',
    name: 'putBlob',
    summary: 'Store a blob',
    takesBytes: true,
    handle: storeBlob,
  }),
];

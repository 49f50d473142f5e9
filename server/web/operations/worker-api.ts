import { version } from '../../../common/package-root.ts';
import { queuePrefix } from '../../base/queue/start-queue.ts';
import { invalid, notFound } from '../../base/refusal.ts';
import { Allowance, Staging } from '../../base/uploads/staging.ts';
import { replaceWorkerToken } from '../../domain/accounts/worker-token.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';

function hashIn({ param }: AnyCall): string {
  return /^[0-9a-f]{64}$/.test(param('hash')) ? param('hash') : notFound('file');
}

async function storeBlob(call: AnyCall): Promise<void> {
  const { app, request, response } = call;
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
  response.status(204).end();
}

export const workerApi: Route[] = [
  {
    method: 'post',
    path: '/worker-token',
    access: 'admin',
    handle: ({ app, response }) => void response.status(201).json({ token: replaceWorkerToken(app) }),
  },
  {
    method: 'get',
    path: '/worker/hello',
    access: 'worker',
    handle({ app, response }) {
      const sharesRedis = app.dispatcher.queue === 'redis' && app.settings.redisUrl !== null;
      response.json({ version, prefix: sharesRedis ? queuePrefix(app) : null });
    },
  },
  {
    method: 'get',
    path: '/worker/blobs/:hash',
    access: 'worker',
    handle: (call) => sendBlob(call, hashIn(call), 'blob', 'save'),
  },
  { method: 'put', path: '/worker/blobs/:hash', access: 'worker', handle: storeBlob },
];

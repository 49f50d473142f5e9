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
  const { judge, request, response } = call;
  const hash = hashIn(call);
  const bytes = judge.settings.limits.run.outputBytes;
  await Staging.during(judge.blobs, async (staging) => {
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
    handle: ({ judge, response }) => void response.status(201).json({ token: replaceWorkerToken(judge) }),
  },
  {
    method: 'get',
    path: '/worker/hello',
    access: 'worker',
    handle({ judge, response }) {
      const sharesRedis = judge.dispatcher.queue === 'redis' && judge.settings.redisUrl !== null;
      response.json({ version, prefix: sharesRedis ? queuePrefix(judge) : null });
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

import type { Request } from 'express';
import type { Logger } from 'pino';
import { BlobLost } from '../../../common/blobs/blobs.ts';
import { formatBytes } from '../../../common/format-bytes.ts';
import { invalid, Refusal, tooLarge } from '../../base/refusal.ts';
import { diskFull } from '../../base/storage/disk.ts';
import { isApi } from './caller.ts';
import { render } from './render.ts';
import type { AnyCall } from './route.ts';

export function wantsJson(request: Request): boolean {
  return isApi(request) || request.headers.accept === 'application/json';
}

/** Explains any error to the user. One that we did not foresee is logged, and its details stay out of the reply. */
export function toRefusal(error: unknown, log: Logger): Refusal {
  if (error instanceof Refusal) return error;
  const { code, type, status, limit } = error as { code?: string; type?: string; status?: number; limit?: number };
  if (type === 'entity.too.large')
    return tooLarge(`The request is larger than the limit of ${formatBytes(limit ?? 0)}.`);
  if (type === 'entity.parse.failed')
    return invalid('The body is not valid JSON. Send one object, such as {"name": "x"}.');
  if (status && status >= 400 && status < 500) return new Refusal(status, 'invalid', 'The request is malformed.');
  log.error({ err: error }, 'A request failed');
  if (error instanceof BlobLost)
    return new Refusal(500, 'file-lost', "A file is missing or damaged in the judge's data folder. Tell an admin.");
  if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'SQLITE_FULL') return diskFull();
  return new Refusal(
    500,
    'internal',
    'The judge failed, and has logged why. Try again, and tell an admin if it repeats.',
  );
}

export function sendRefusal(call: AnyCall, { status, code, message, retryAfterSeconds }: Refusal): void {
  const { request, response } = call;
  if (retryAfterSeconds) response.setHeader('Retry-After', retryAfterSeconds);
  if (wantsJson(request)) {
    response.status(status).json({ error: { code, message } });
  } else if (code === 'not-signed-in') {
    response.redirect(
      303,
      `/sign-in${request.method === 'GET' ? `?next=${encodeURIComponent(request.originalUrl)}` : ''}`,
    );
  } else {
    response.status(status);
    const title = status === 404 ? 'Not found' : status === 403 ? 'Not open to you' : 'That did not work';
    render(call, 'public/error', { title, message });
  }
}

import type { Request } from 'express';
import type { Logger } from 'pino';
import { formatBytes } from '../../../common/format-bytes.ts';
import { explainError } from '../../base/explain-error.ts';
import { invalid, Refusal, tooLarge } from '../../base/refusal.ts';
import { isApi } from './caller.ts';
import { render } from './render.ts';
import type { AnyCall } from './route.ts';

export function wantsJson(request: Request): boolean {
  return isApi(request) || request.headers.accept === 'application/json';
}

/** Express and its body parsers have errors of their own. */
export function toRefusal(error: unknown, log: Logger): Refusal {
  if (error instanceof Refusal) return error;
  const { type, status, limit } = error as { type?: string; status?: number; limit?: number };
  if (type === 'entity.too.large')
    return tooLarge(`The request is larger than the limit of ${formatBytes(limit ?? 0)}.`);
  if (type === 'entity.parse.failed')
    return invalid('The body is not valid JSON. Send one object, such as {"name": "x"}.');
  if (status && status >= 400 && status < 500) return new Refusal(status, 'invalid', 'The request is malformed.');
  return explainError(error, log);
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

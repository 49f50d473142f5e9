import type { Request, Response } from 'express';
import type { Logger } from 'pino';
import * as said from '../../../common/words/quantities.ts';
import { say } from '../../../common/words/say.ts';
import { explainError } from '../../base/explain-error.ts';
import { invalid, Refusal, tooLarge } from '../../base/refusal.ts';
import { findContest } from '../../domain/contests/contests.ts';
import { nextLookAtClosed } from '../../domain/contests/next-instant.ts';
import { isApi } from './caller.ts';
import { type ContestFrame, contestFrame } from './contest-frame.ts';
import { stampOf } from './forms/stamp.ts';
import { worded } from './languages.ts';
import { redirect, render } from './render.ts';
import type { AnyCall } from './route.ts';

export function wantsJson(request: Request): boolean {
  return isApi(request) || request.headers.accept === 'application/json';
}

/** Express and its body parsers have errors of their own. */
export function toRefusal(error: unknown, log: Logger): Refusal {
  if (error instanceof Refusal) return error;
  const { type, status, limit } = error as { type?: string; status?: number; limit?: number };
  if (type === 'entity.too.large')
    return tooLarge(say('The request is larger than the limit of {limit}.', { limit: said.bytes(limit ?? 0) }));
  if (type === 'entity.parse.failed')
    return invalid('The body is not valid JSON. Send one object, such as {"name": "x"}.');
  if (status && status >= 400 && status < 500) return new Refusal(status, 'invalid', say('The request is malformed.'));
  return explainError(error, log);
}

/** A page that is not open yet follows its contest, so as to move on when it is. */
function frameOf(call: AnyCall): ContestFrame | undefined {
  const contest = findContest(call.app, /^\/contests\/([^/]+)/.exec(call.request.path)?.[1] ?? '');
  return contest && call.request.method === 'GET' ? contestFrame(call, contest) : undefined;
}

export function sendRefusal(call: AnyCall, { status, code, words, retryAfterSeconds }: Refusal): void {
  const { request, response } = call;
  if (retryAfterSeconds) response.setHeader('Retry-After', retryAfterSeconds);
  if (wantsJson(request)) {
    response.status(status).json({ error: { code, message: worded(request, words) } });
  } else if (code === 'not-signed-in') {
    const isForm = request.method !== 'GET';
    const next = encodeURIComponent(isForm ? stampOf(call).page : request.originalUrl);
    const notice = say('Your sign-in had ended, so nothing was saved. Sign in, and send it again.');
    redirect(call, `/sign-in?next=${next}`, isForm ? notice : undefined);
  } else if (code === 'consent-required') {
    response.redirect(303, `/terms?next=${encodeURIComponent(request.originalUrl)}`);
  } else if (code === 'second-factor-required' && request.method === 'GET') {
    response.redirect(303, '/account/second-factor');
  } else {
    response.status(status);
    const title =
      status === 404 ? say('Not found') : status === 403 ? say('Not open to you') : say('That did not work');
    // A page that is only unavailable for now asks again by itself.
    const retryAt = retryAfterSeconds && request.method === 'GET' ? call.app.clock() + 1000 * retryAfterSeconds : null;
    const frame = frameOf(call);
    const changesAt =
      frame && code === 'problem-closed' ? nextLookAtClosed(call.app, frame.contest, call.beganAt) : retryAt;
    const message = call.refused ? '' : words;
    render(call, 'public/error', { title, message, frame, changesAt, isOpenBeforeConsent: true });
  }
}

/** The reply must be very cheap, so it uses no template. A browser asks again by itself. */
export function sendBusy(request: Request, response: Response): void {
  const seconds = 3 + Math.floor(5 * Math.random());
  const message = worded(
    request,
    say('The judge is very busy. It still takes uploads. Try this again in a few seconds.'),
  );
  response.status(503).set({ 'Retry-After': `${seconds}`, 'Cache-Control': 'no-store' });
  if (wantsJson(request)) response.json({ error: { code: 'busy', message } });
  else
    response
      .set(request.method === 'GET' ? { Refresh: `${seconds}` } : {})
      .type('text')
      .send(message);
}

import { join } from 'node:path';
import { promisify } from 'node:util';
import express, { type Express, type NextFunction, type Request, type RequestHandler, type Response } from 'express';
import { packageRoot } from '../../../common/package-root.ts';
import type { Judge } from '../../base/judge.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { isWorkerToken } from '../../domain/accounts/worker-token.ts';
import { recordAction } from '../../domain/operations/audit.ts';
import { API_ROOT, confirmCaller, identify, isApi, presentedToken } from './caller.ts';
import { paceChunkedBodies } from './chunked-bodies.ts';
import { sendRefusal, toRefusal, wantsJson } from './errors.ts';
import { refuseAnothersForm } from './form-owner.ts';
import { filesSentWith } from './multipart.ts';
import { oneRequestAtATime } from './pipelining.ts';
import { refuseCrossSite, securityHeaders } from './protection.ts';
import type { AnyCall, Call, Route } from './route.ts';

type BodyReader = (request: Request, response: Response) => Promise<void>;

const isMultipart = (request: Request): boolean => Boolean(request.is('multipart'));

/** The parser would also take UTF-7, which is slow to decode and no encoding of JSON. */
function refuseOddCharset(_request: unknown, _response: unknown, _body: Buffer, charset: string): void {
  if (!/^utf-(8|16|32)/.test(charset)) throw new Refusal(415, 'invalid', 'Send JSON in UTF-8.');
}

function bodyReaders(limit: string): { json: BodyReader; form: BodyReader } {
  // curl sends JSON as a form unless it is told otherwise.
  const type = (request: unknown): boolean => !isMultipart(request as Request);
  const json = express.json({ limit, inflate: false, type, verify: refuseOddCharset });
  const form = express.urlencoded({ limit, inflate: false, parameterLimit: 2000 });
  return { json: promisify(json), form: promisify(form) };
}

const adminBodies = bodyReaders('8mb');
const otherBodies = bodyReaders('64kb');

export function createApp(judge: Judge, routes: { pages: Route[]; api: Route[] }): Express {
  const app = express();
  app.disable('x-powered-by');
  app.disable('etag');
  app.set('trust proxy', judge.settings.behindProxy ? 1 : false);
  app.use(paceChunkedBodies, oneRequestAtATime);
  app.use(securityHeaders(judge.settings));
  app.use('/static', express.static(join(packageRoot, 'dist/static')));

  const api = express.Router();
  for (const route of routes.api) api[route.method](route.path, serve(judge, route));
  app.use(API_ROOT, api);
  for (const route of routes.pages) app[route.method](route.path, serve(judge, route));

  app.use(() => notFound('page'));
  app.use((error: unknown, request: Request, response: Response, _next: NextFunction) => {
    const refusal = toRefusal(error, judge.log);
    if (response.headersSent) response.destroy();
    else sendRefusal(callOf(judge, request, response), refusal);
  });
  return app;
}

function callOf(judge: Judge, request: Request, response: Response): AnyCall {
  const param = (name: string): string => String(request.params[name] ?? '');
  return { judge, request, response, user: identify(judge, request), param, refused: null };
}

function serve(judge: Judge, route: Route): RequestHandler {
  return async (request, response) => {
    const call = callOf(judge, request, response);
    response.setHeader('Cache-Control', 'no-store');
    if (judge.log.isLevelEnabled('info')) logWhenDone(call, route);
    const needsUser = route.access === 'user' || route.access === 'admin';
    if (needsUser && route.method !== 'get' && !isApi(request)) refuseAnothersForm(call);
    requireRole(route, call);
    // A worker's body is a file, which its route streams.
    if (route.method !== 'get' && route.access !== 'worker') {
      if (!isApi(request)) refuseCrossSite(request);
      const bodies = route.access === 'admin' ? adminBodies : otherBodies;
      await (isApi(request) ? bodies.json : bodies.form)(request, response);
      request.body ??= {};
      // The sender decides how long a body takes.
      if (needsUser) confirmCaller(call as Call);
    }
    // requireRole has made sure of a user wherever the route needs one.
    try {
      await route.handle(call as Call);
      if (route.access === 'admin' && route.method !== 'get' && !route.changesNothing) recordAction(call as Call);
    } catch (error) {
      const isFormFault = error instanceof Refusal && error.status !== 404 && error.code !== 'not-signed-in';
      if (!isFormFault || !route.form || wantsJson(request)) throw error;
      response.status(error.status);
      await route.form({
        ...(call as Call),
        refused: { values: request.body, errors: error.fields, message: error.message, files: filesSentWith(request) },
      });
    }
  };
}

/** The route's pattern stands for the address, so that nothing a user typed or holds reaches the log. */
function logWhenDone({ judge, response, user }: AnyCall, { method, path }: Route): void {
  const startedAt = performance.now();
  response.once('close', () => {
    const ms = Math.round(performance.now() - startedAt);
    judge.log.info({ method, route: path, status: response.statusCode, ms, username: user?.username }, 'request');
  });
}

function requireRole({ access }: Route, { judge, request, user }: AnyCall): void {
  if (access === 'anyone') return;
  if (access === 'worker') {
    if (isWorkerToken(judge, presentedToken(request))) return;
    throw new Refusal(401, 'not-a-worker', 'This route takes the worker token.');
  }
  if (!user) throw new Refusal(401, 'not-signed-in', 'Sign in first. The API takes "Authorization: Bearer TOKEN".');
  if (access === 'admin' && user.role !== 'admin') throw new Refusal(403, 'forbidden', 'Only an admin may do this.');
}

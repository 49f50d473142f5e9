import { join } from 'node:path';
import { promisify } from 'node:util';
import express, { type Express, type NextFunction, type Request, type RequestHandler, type Response } from 'express';
import { packageRoot } from '../../../common/package-root.ts';
import type { App } from '../../base/app.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { User } from '../../domain/accounts/users.ts';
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

export function createWebApp(app: App, routes: { pages: Route[]; api: Route[] }): Express {
  const web = express();
  web.disable('x-powered-by');
  web.disable('etag');
  web.set('trust proxy', app.settings.behindProxy ? 1 : false);
  web.use(paceChunkedBodies, oneRequestAtATime);
  web.use(securityHeaders(app.settings));
  web.use('/static', express.static(join(packageRoot, 'dist/static')));

  const api = express.Router();
  for (const route of routes.api) api[route.method](route.path, serve(app, route));
  web.use(API_ROOT, api);
  for (const route of routes.pages) web[route.method](route.path, serve(app, route));

  web.use(() => notFound('page'));
  web.use((error: unknown, request: Request, response: Response, _next: NextFunction) => {
    const refusal = toRefusal(error, app.log);
    if (response.headersSent) response.destroy();
    else sendRefusal(callOf(app, request, response), refusal);
  });
  return web;
}

function callOf(app: App, request: Request, response: Response): AnyCall {
  const param = (name: string): string => String(request.params[name] ?? '');
  return { app, request, response, user: identify(app, request), param, refused: null };
}

function serve(app: App, route: Route): RequestHandler {
  return async (request, response) => {
    const call = callOf(app, request, response);
    response.setHeader('Cache-Control', 'no-store');
    if (app.log.isLevelEnabled('info')) logWhenDone(call, route);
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
      if (route.access === 'admin' && route.method !== 'get' && !route.changesNothing) {
        recordAction(app, call.user as User, `${request.method} ${request.baseUrl}${request.path}`, request.body);
      }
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
function logWhenDone({ app, response, user }: AnyCall, { method, path }: Route): void {
  const startedAt = performance.now();
  response.once('close', () => {
    const ms = Math.round(performance.now() - startedAt);
    app.log.info({ method, route: path, status: response.statusCode, ms, username: user?.username }, 'request');
  });
}

function requireRole({ access }: Route, { app, request, user }: AnyCall): void {
  if (access === 'anyone') return;
  if (access === 'worker') {
    if (isWorkerToken(app, presentedToken(request))) return;
    throw new Refusal(401, 'not-a-worker', 'This route takes the worker token.');
  }
  if (!user) throw new Refusal(401, 'not-signed-in', 'Sign in first. The API takes "Authorization: Bearer TOKEN".');
  if (access === 'admin' && !may(user, 'administer')) throw new Refusal(403, 'forbidden', 'Only an admin may do this.');
}

import { promisify } from 'node:util';
import express, { type Express, type NextFunction, type Request, type RequestHandler, type Response } from 'express';
import type { App } from '../../base/app.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { requireRole } from './access.ts';
import { ASSET_FOLDER, assetAddress } from './assets.ts';
import { AuditRecorder } from './audits.ts';
import { API_ROOT, confirmCaller, identify, isApi } from './caller.ts';
import { paceChunkedBodies } from './chunked-bodies.ts';
import { sendBusy, sendRefusal, toRefusal } from './errors.ts';
import { handleForm } from './forms/handle-form.ts';
import { confirmSenderBy, type OnReceived, onceReceived } from './multipart.ts';
import { PageTable } from './page-table.ts';
import { oneRequestAtATime } from './pipelining.ts';
import { securityHeaders, showableElsewhere } from './protection.ts';
import type { RequestScheduler } from './request-scheduler.ts';
import { type AnyCall, type Call, isForStaff, needsUser, priorityOf, type Route } from './route.ts';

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
  const form = express.urlencoded({ limit, inflate: false, parameterLimit: 5000 });
  return { json: promisify(json), form: promisify(form) };
}

const adminBodies = bodyReaders('8mb');
/** Escaping can make a program six times as long. */
const codeBodies = bodyReaders('512kb');
const otherBodies = bodyReaders('64kb');

export function createWebApp(app: App, routes: { pages: Route[]; api: Route[] }, scheduler: RequestScheduler): Express {
  const web = express();
  web.disable('x-powered-by');
  web.disable('etag');
  web.set('trust proxy', app.settings.behindProxy ? 1 : false);
  web.use(paceChunkedBodies, oneRequestAtATime);
  web.use(securityHeaders(app.settings));
  // An LMS shows the icon or the logo beside each link.
  web.use(['/static/icon.svg', '/site/logo'], showableElsewhere);
  web.use(assetAddress(), express.static(ASSET_FOLDER, { immutable: true, maxAge: '1y' }));
  web.use('/static', express.static(ASSET_FOLDER));

  const pages = new PageTable(routes.pages);
  const callOf = (request: Request, response: Response): AnyCall => {
    const param = (name: string): string => String(request.params[name] ?? '');
    const beganAt = app.clock();
    return { app, request, response, user: identify(app, request), param, pages, beganAt, refused: null };
  };
  const handlerOf =
    (route: Route): RequestHandler =>
    (request, response) => {
      const begin = (isServed: boolean): unknown =>
        response.closed || (isServed ? serve(route, callOf(request, response)) : sendBusy(request, response));
      const turn = scheduler.wait(priorityOf(route));
      return typeof turn === 'boolean' ? begin(turn) : turn.then(begin);
    };
  const api = express.Router();
  for (const route of routes.api) api[route.method](route.path, handlerOf(route));
  web.use(API_ROOT, api);
  for (const route of routes.pages) web[route.method](route.path, handlerOf(route));

  web.use(() => notFound('page'));
  web.use((error: unknown, request: Request, response: Response, _next: NextFunction) => {
    const refusal = toRefusal(error, app.log);
    if (response.headersSent) return void response.destroy();
    response.setHeader('Cache-Control', 'no-store');
    sendRefusal(callOf(request, response), refusal);
  });
  return web;
}

async function serve(route: Route, call: AnyCall): Promise<void> {
  const { app, request, response } = call;
  response.setHeader('Cache-Control', 'no-store');
  if (app.log.isLevelEnabled('info')) logWhenDone(call, route);
  if (route.method !== 'get' && !isApi(request) && !route.isCrossSite)
    return handleForm(route, call, (whenReceived) => change(route, call as Call, whenReceived));
  // `requireRole` ensures that there is a user wherever the route needs one.
  requireRole(route, call);
  // A worker's body is a file, which its route streams.
  if (route.method === 'get' || route.access === 'worker') return route.handle(call as Call);
  return change(route, call as Call);
}

/** Runs a route that has a body. */
async function change(route: Route, call: Call, whenReceived?: OnReceived): Promise<void> {
  const { request, response } = call;
  const bodies = route.takesCode ? codeBodies : isForStaff(route) ? adminBodies : otherBodies;
  await (isApi(request) ? bodies.json : bodies.form)(request, response);
  request.body ??= {};
  // The caller is checked again, since a sender can make a body take any time. An upload's is still to come.
  if (needsUser(route) && !isMultipart(request)) confirmCaller(call);
  confirmSenderBy(request, () => confirmCaller(call));
  const recorder = route.audit && new AuditRecorder(route.audit, call);
  recorder?.lookBefore();
  const received: OnReceived = async (files) => {
    await whenReceived?.(files);
    recorder?.lookBefore();
  };
  if (isMultipart(request)) onceReceived(request, received);
  else await received([]);
  await (recorder ? recorder.run(() => route.handle(call)) : route.handle(call));
}

/** The route's pattern stands for the address, so that nothing a user typed or holds reaches the log. */
function logWhenDone({ app, response, user }: AnyCall, { method, path }: Route): void {
  const startedAt = performance.now();
  response.once('close', () => {
    const ms = Math.round(performance.now() - startedAt);
    app.log.info({ method, route: path, status: response.statusCode, ms, username: user?.username }, 'request');
  });
}

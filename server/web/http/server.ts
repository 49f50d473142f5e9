import { createServer, IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Express, Request, Response } from 'express';

/** Long enough for the largest upload on a slow line. */
const LONGEST_REQUEST_MS = 30 * 60_000;
/** Longer than the longest wait for a verdict. */
const LONGEST_SILENCE_MS = 150_000;
/** A proxy must close an idle connection before we do, or it may send a request into one that is closing. */
const KEEP_ALIVE_MS = 150_000;

/**
 * Express swaps the prototype of every request and response, which makes V8 slow in all code that touches them.
 * These are made with Express's prototypes already, so there is nothing to swap.
 */
export function serverFor(web: Express): Server {
  class AppRequest extends IncomingMessage {}
  class AppResponse<Incoming extends IncomingMessage> extends ServerResponse<Incoming> {}
  web.request = Object.setPrototypeOf(AppRequest.prototype, web.request) as Request;
  web.response = Object.setPrototypeOf(AppResponse.prototype, web.response) as Response;
  const options = {
    IncomingMessage: AppRequest,
    ServerResponse: AppResponse,
    requestTimeout: LONGEST_REQUEST_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
  };
  return createServer(options, web).setTimeout(LONGEST_SILENCE_MS);
}

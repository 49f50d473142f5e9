import { IncomingMessage, type ServerOptions, ServerResponse } from 'node:http';
import type { Express, Request, Response } from 'express';

/**
 * Express swaps the prototype of every request and response, which makes V8 slow in all code that touches them. The
 * classes made here have Express's prototypes already, so there is nothing to swap.
 */
export function classesWithPrototypesOf(web: Express): ServerOptions {
  class AppRequest extends IncomingMessage {}
  class AppResponse<Incoming extends IncomingMessage> extends ServerResponse<Incoming> {}
  web.request = Object.setPrototypeOf(AppRequest.prototype, web.request) as Request;
  web.response = Object.setPrototypeOf(AppResponse.prototype, web.response) as Response;
  return { IncomingMessage: AppRequest, ServerResponse: AppResponse };
}

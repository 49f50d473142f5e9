import { createServer, type Server } from 'node:http';
import type { Express } from 'express';
import { classesWithPrototypesOf } from './express-prototypes.ts';

/** Long enough for the largest upload on a slow line. */
const MAX_REQUEST_MS = 30 * 60_000;
/** Longer than the longest wait for a verdict. */
const MAX_SILENCE_MS = 150_000;
/** A proxy must close an idle connection before we do, or it may send a request into one that is closing. */
const KEEP_ALIVE_MS = 150_000;

export function serverFor(web: Express): Server {
  const options = {
    ...classesWithPrototypesOf(web),
    requestTimeout: MAX_REQUEST_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
  };
  return createServer(options, web).setTimeout(MAX_SILENCE_MS);
}

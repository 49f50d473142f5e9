import type { RequestHandler } from 'express';

/**
 * Node reads up to 2 MiB from a connection in one turn, which may be 350,000 chunks of one byte each. This makes a chunked
 * body stop its connection after every read, and ask for more only on the next turn.
 */
export const paceChunkedBodies: RequestHandler = (request, _response, next) => {
  if (request.headers['transfer-encoding']) {
    const push = request.push.bind(request);
    const read = request._read.bind(request);
    let isReadDue = false;
    request.push = (chunk) => {
      push(chunk);
      return false;
    };
    request._read = (size) => {
      if (isReadDue) return;
      isReadDue = true;
      setImmediate(() => {
        isReadDue = false;
        read(size);
      });
    };
  }
  next();
};

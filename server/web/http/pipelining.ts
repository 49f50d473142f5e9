import type { Socket } from 'node:net';
import type { RequestHandler } from 'express';

const MAX_WAITING = 100;

/** For each connection that has a request under way, those sent behind it. */
const waitingOn = new WeakMap<Socket, (() => void)[]>();

function startNext(socket: Socket): void {
  const start = waitingOn.get(socket)?.shift();
  if (!start) waitingOn.delete(socket);
  else if (!socket.destroyed) start();
}

/**
 * A single packet can hold a thousand requests, and Node would serve them all before anybody else's. This handler
 * serves a connection's requests one to a turn, and closes one that is too far ahead of its replies.
 */
export const oneRequestAtATime: RequestHandler = ({ socket }, response, next) => {
  const start = (): void => {
    response.once('close', () => setImmediate(startNext, socket));
    next();
  };
  const waiting = waitingOn.get(socket);
  if (!waiting) {
    waitingOn.set(socket, []);
    start();
  } else if (waiting.push(start) > MAX_WAITING) {
    socket.destroy();
  }
};

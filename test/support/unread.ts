import { connect } from 'node:net';

/** Sends a GET and reads nothing of its reply, until the socket that it returns is resumed. */
export function openUnread(url: string, path: string, headers = {}) {
  const { hostname, port } = new URL(url);
  const lines = Object.entries({ host: 'x', ...headers }).map(([name, value]) => `${name}: ${value}\r\n`);
  const socket = connect(Number(port), hostname).on('error', () => {});
  socket.pause().write(`GET ${path} HTTP/1.1\r\n${lines.join('')}\r\n`);
  return socket;
}

/** Reads the start of its reply. */
export const statusOn = (socket) =>
  new Promise((resolve) => {
    socket.once('data', (start) => resolve(Number(`${start}`.split(' ')[1]))).once('close', () => resolve('closed'));
    socket.resume();
  });

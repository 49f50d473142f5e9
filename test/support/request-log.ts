import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterAll } from 'vitest';

/** Another address for a judge on loopback. `paths` gathers what is asked for there, whatever the judge makes of it. */
export async function requestsTo(url) {
  const paths = [];
  const server = createServer((socket) => {
    const judge = connect(new URL(url).port, '127.0.0.1');
    socket.on('data', (bytes) => paths.push(...(`${bytes}`.match(/(?<=^[A-Z]+ )\S+(?= HTTP)/gm) ?? [])));
    socket.pipe(judge).pipe(socket);
    socket.on('error', () => judge.destroy());
    judge.on('error', () => socket.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterAll(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, paths };
}

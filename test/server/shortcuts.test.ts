// Each of these gains speed by leaning on how a library works inside. A failure means that the library has changed:
// measure the shortcut again, and remove it if it no longer pays.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSocketServer } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import express from 'express';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Database } from '../../server/base/database/database.ts';
import { withUnreadLimits } from '../../server/base/database/unread-limits.ts';
import { classesWithPrototypesOf } from '../../server/web/http/express-prototypes.ts';
import { splicer } from '../../server/web/http/splice.ts';
import { fill } from '../../server/web/http/templates.ts';
import { BatchingRedis } from '../../worker/queue/batching-redis.ts';

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

test.each([
  ['swaps prototypes', () => ({}), [true, true]],
  ['has nothing to swap in our classes', classesWithPrototypesOf, [false, false]],
])('Express %s', async (_case, optionsFor, swapped) => {
  let before;
  const web = express().get('/', (...both) =>
    both[1].json(before.map((prototype, index) => prototype !== Object.getPrototypeOf(both[index]))),
  );
  const server = createServer(optionsFor(web), (...both) => {
    before = both.map(Object.getPrototypeOf);
    web(...both);
  });
  expect(await (await fetch(`http://127.0.0.1:${await portOf(server)}`)).json()).toEqual(swapped);
});

test('SQLite compiles a bare LIMIT into the program, and ours not', () => {
  const { connection } = new Database(':memory:');
  const holdsTheValue = (sql) =>
    connection
      .prepare(`EXPLAIN ${sql}`)
      .all(77n)
      .some(({ p1 }) => p1 === 77);
  const sql = 'SELECT name FROM sqlite_schema LIMIT ?';
  expect([sql, withUnreadLimits(sql)].map(holdsTheValue)).toEqual([true, false]);
});

test('ioredis writes commands that arise together in one go', async () => {
  const port = await portOf(createSocketServer((socket) => socket.resume()));
  const options = { protocol: 2, enableReadyCheck: false, disableClientInfo: true };
  const redis = new BatchingRedis(port, '127.0.0.1', options);
  onTestFinished(() => redis.disconnect());
  await once(redis, 'ready');
  const writes = vi.spyOn(redis.stream, '_writev');
  for (const key of ['a', 'b', 'c']) redis.get(key).catch(() => {});
  await nextTurn();
  expect(writes.mock.calls.map(([chunks]) => chunks.length)).toEqual([3]);
});

test('EJS escapes text so that it cannot pass for a splice', () => {
  const { splice, encode } = splicer();
  const mark = splice([Buffer.from('✓')]);
  const html = `${fill('partials/tab', { href: '/', label: mark }).trim()}${mark}`;
  expect(encode(html).toString()).toBe('<a href="/">&lt;!--splice 0--&gt;</a>✓');
});

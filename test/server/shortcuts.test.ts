// Each of these gains speed by leaning on how a library works inside. A failure means that the library has changed:
// measure the shortcut again, and remove it if it no longer pays.
import { once } from 'node:events';
import { createServer } from 'node:http';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '../../server/base/database/database.ts';
import { withUnreadLimits } from '../../server/base/database/unread-limits.ts';
import { classesWithPrototypesOf } from '../../server/web/http/express-prototypes.ts';
import { splicer } from '../../server/web/http/splice.ts';
import { fill } from '../../server/web/http/templates.ts';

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

test('EJS escapes text so that it cannot pass for a splice', () => {
  const { splice, encode } = splicer();
  const mark = splice([Buffer.from('✓')]);
  const html = `${fill('partials/tab', { href: '/', label: mark }).trim()}${mark}`;
  expect(encode(html).toString()).toBe('<a href="/">&lt;!--splice 0--&gt;</a>✓');
});

import { hash, randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { keepSmallOutput } from '../../server/base/storage/small-outputs.ts';
import { findUser } from '../../server/domain/accounts/users.ts';
import { contestNamed } from '../../server/domain/contests/contests.ts';
import { problemNamed } from '../../server/domain/problems/problems.ts';
import { revisionById } from '../../server/domain/problems/revisions.ts';
import { storeJudged } from '../bench/contest/seed.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { openUnread, statusOn } from '../support/unread.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile({ LINEJUDGE_BEHIND_PROXY: 'true' });
const { admin, app, url } = site;
const ada = await admin.newContestant('ada');
const bo = await admin.newContestant('bo');
await makeProblem(site, 'p', {}, Object.fromEntries([...'abcde'].map((name) => [name, { input: name, answer: '1' }])));
await site.newContest('cup', ['p']);

function open(count, path, headersOf = (_index) => ({})) {
  const sockets = Array.from({ length: count }, (_, index) => openUnread(url, path, headersOf(index)));
  const close = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(close);
  return { sockets, close };
}

/** Counts the queries that match from now on. */
function countQueries(pattern) {
  const prepare = app.db.prepare;
  let count = 0;
  app.db.prepare = (sql) => {
    if (pattern.test(sql)) count += 1;
    return prepare.call(app.db, sql);
  };
  onTestFinished(() => Reflect.deleteProperty(app.db, 'prepare'));
  return () => count;
}

async function onceSteady(count) {
  for (let before = -1; before !== count(); await sleep(1000)) before = count();
  return count();
}

describe('followers of a feed', () => {
  const FEED = '/ccs/contests/cup/event-feed';
  const from = (address) => ({ 'x-forwarded-for': `192.0.2.${address}` });
  const statuses = async ({ sockets }) => [...new Set(await Promise.all(sockets.map(statusOn)))];

  it('are limited by address and in all, but for staff, and ask nothing of the database while idle', async () => {
    const first = open(100, FEED, () => from(0));
    expect(await statuses(first)).toEqual([200]);
    expect(await statuses(open(1, FEED, () => from(0)))).toEqual([429]);
    expect(await statuses(open(900, FEED, (index) => from(1 + (index % 9))))).toEqual([200]);
    expect(await statuses(open(1, FEED, () => from(10)))).toEqual([503]);
    expect(await statuses(open(1, FEED, () => ({ authorization: `Bearer ${admin.token}` })))).toEqual([200]);

    await sleep(1000);
    const queries = countQueries(/feed_events/);
    await sleep(1500);
    expect(queries()).toBeLessThan(100);
    first.close();
    await expect.poll(() => statuses(open(1, FEED, () => from(0)))).toEqual([200]);
  });

  it('get news, and none once their sign-in has ended', async () => {
    await admin.api('PATCH', '/contests/cup', { scoreboard: 'contestants' });
    const cy = await admin.newContestant('cy');
    await cy.submit('cup/p', { a: '1' });
    const [socket] = open(1, FEED, () => ({ authorization: `Bearer ${cy.token}` })).sockets;
    let read = '';
    socket.on('data', (text) => (read += text)).resume();
    await expect.poll(() => read).toContain('"team_id":"cy"');
    await bo.submit('cup/p', { a: '1' });
    await expect.poll(() => read).toContain('"team_id":"bo"');
    await admin.api('PATCH', '/users/cy', { disabled: true });
    await ada.submit('cup/p', { a: '1' });
    await expect.poll(() => read).toMatch(/\r\n0\r\n\r\n$/);
    expect(read).not.toContain('"ada"');
  });
});

describe("an account's data", async () => {
  /** Far more than the buffers of a connection take. */
  const OUTPUTS = 10_000;
  const dee = await admin.newContestant('dee');
  await site.newContest('long', ['p']);
  const user = findUser(app, 'dee');
  const problem = problemNamed(app, 'p');
  const contest = contestNamed(app, 'long');
  const content = randomBytes(4096);
  const file = { hash: hash('sha256', content), size: content.length };
  const outputs = revisionById(app, problem.revisionId).testSet.map((test) => ({ test, file, score: 0, value: null }));
  app.db.transaction(() => {
    keepSmallOutput(app, file.hash, content);
    for (let sent = 0; sent < OUTPUTS; sent += outputs.length)
      storeJudged(app, contest, { user, problem, at: app.clock(), verdict: 'wrong-answer', outputs });
  });

  it('is made only as it is read, keeps nobody else waiting, and ends when its client leaves', async () => {
    const reads = countQueries(/SELECT content FROM small_outputs/);
    const { sockets, close } = open(10, '/account/data.zip', () => ({ cookie: dee.cookie }));
    await expect.poll(reads).toBeGreaterThan(0);
    expect(await onceSteady(reads)).toBeLessThan(2 * OUTPUTS);
    expect(Object.keys(await unzipped((await bo.get('/account/data.zip')).bytes))).toContain('account.json');
    const refused = await dee.api('GET', '/account/data.zip');
    expect([refused.status, refused.body.error.code]).toEqual([429, 'too-many-downloads']);
    expect(await statusOn(sockets.at(-1))).toBe(429);

    const before = reads();
    close();
    expect(await onceSteady(reads)).toBe(before);
    const head = await fetch(`${url}/account/data.zip`, { method: 'HEAD', headers: { cookie: dee.cookie } });
    expect([head.status, (await onceSteady(reads)) - before < 100]).toEqual([200, true]);
  }, 90_000);

  it('is whole when it is read', async () => {
    const { 'account.json': account, ...files } = await unzipped((await dee.get('/account/data.zip')).bytes);
    expect(Object.values(files).filter((bytes) => bytes.equals(content))).toHaveLength(OUTPUTS);
    expect(JSON.parse(account).submissions.flatMap((one) => one.outputs)).toHaveLength(OUTPUTS);
  }, 90_000);
});

it('a zip with a damaged file is refused, or is cut off once it has begun', async () => {
  const logged = vi.spyOn(app.log, 'error').mockReturnValue();
  onTestFinished(() => logged.mockRestore());
  const texts = { a: randomBytes(200_000).toString('hex'), b: randomBytes(200_000).toString('hex') };
  const { id } = await bo.submit('cup/p', texts);
  const download = () => bo.api('GET', `/submissions/${id}/outputs.zip`);
  expect(`${(await unzipped((await download()).bytes))['b.out']}`).toBe(texts.b);
  writeFileSync(app.blobs.pathOf(hash('sha256', texts.b)), 'damaged');
  await expect(download()).rejects.toThrow('terminated');
  await expect.poll(() => logged).toHaveBeenCalled();
  writeFileSync(app.blobs.pathOf(hash('sha256', texts.a)), 'damaged');
  expect((await download()).body.error.code).toBe('file-lost');
});

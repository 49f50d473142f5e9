import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { runCommand, serve, startCommand, until } from '../support/command.ts';
import { installedDataFolder, scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { freePort, startRedis } from '../support/redis.ts';

const SLOTS = 16_384;

async function newRedis(options = []) {
  const redis = await startRedis(await freePort(), ['--dir', scratchFolder(), ...options]);
  onTestFinished(() => redis.stop());
  return redis;
}

/** With several nodes, the first serves no slot, so that a client must follow it to another. */
async function newCluster(size) {
  const nodes = [];
  for (let made = 0; made < size; made++) {
    const bus = await freePort();
    nodes.push({ ...(await newRedis(['--cluster-enabled', 'yes', '--cluster-port', `${bus}`])), bus });
  }
  const last = nodes.at(-1);
  await last.call('CLUSTER', 'ADDSLOTSRANGE', 0, SLOTS - 1);
  for (const node of nodes.slice(0, -1)) await node.call('CLUSTER', 'MEET', '127.0.0.1', last.port, last.bus);
  for (const node of nodes) await until('the cluster', async () => /state:ok/.test(await node.call('CLUSTER', 'INFO')));
  return nodes;
}

async function userUrl(redis, ...rights) {
  await redis.call('ACL', 'SETUSER', 'judge', 'on', '>se/cret', '~*linejudge-*', '+@all', ...rights);
  return redis.url.replace('//', '//judge:se%2Fcret@');
}

async function startServer(REDIS_URL) {
  const server = await serve({ LINEJUDGE_DATA: installedDataFolder(), REDIS_URL });
  onTestFinished(() => void server.child.kill('SIGKILL'));
  return server;
}

const signIn = (server) => Client.signedIn(server.url, 'admin', ADMIN_PASSWORD);

async function queueFinding(REDIS_URL) {
  const { stdout, stderr } = await runCommand(['doctor'], { env: { LINEJUDGE_DATA: scratchFolder(), REDIS_URL } });
  expect(stdout + stderr).not.toContain('cret');
  return stdout.split('\n')[0];
}

describe.skipIf(lacks('Redis'))('on Redis', () => {
  it.each([
    ['as a user who may not run INFO', async () => userUrl(await newRedis(), '-@dangerous'), /^warning.*not run INFO/],
    ['in a cluster of one node', async () => (await newCluster(1))[0].url, /^ok.*cluster mode/],
    ['in a cluster of two nodes', async () => (await newCluster(2))[0].url, /^ok.*cluster mode/],
  ])('%s, the judge works, is joined by a worker, and stops when told', async (_name, prepare, finding) => {
    const url = await prepare();
    const server = await startServer(url);
    await server.ready();
    const admin = await signIn(server);
    const env = {
      REDIS_URL: url,
      LINEJUDGE_SERVER: server.url,
      LINEJUDGE_WORKER_TOKEN: (await admin.api('POST', '/worker-token')).body.token,
      LINEJUDGE_CACHE: scratchFolder(),
    };
    const worker = startCommand(['worker'], { env });
    onTestFinished(() => void worker.child.kill('SIGKILL'));
    await expect.poll(async () => (await admin.get('/healthz')).body.workers).toBe(2);
    expect((await admin.submit('practice/sahara', await admin.answers('sahara'))).verdict).toBe('accepted');
    expect(await queueFinding(url)).toMatch(finding);
    for (const { child, ended } of [worker, server]) {
      child.kill('SIGTERM');
      expect(await ended).toMatchObject({ code: 0, stderr: '' });
    }
  });

  it.each([
    ['full', () => ['CONFIG', 'SET', 'maxmemory', 1], ['CONFIG', 'SET', 'maxmemory', 0], /raise its maxmemory/],
    ['a replica', (port) => ['REPLICAOF', '127.0.0.1', port], ['REPLICAOF', 'NO', 'ONE'], /name its primary/],
    [
      'closed to scripts',
      () => ['ACL', 'SETUSER', 'default', '-@scripting'],
      ['ACL', 'SETUSER', 'default', '+@all'],
      /allow it .*\+@all/,
    ],
  ])('that is %s, nothing spins, the remedy is named, and judging resumes', async (_name, harm, cure, remedy) => {
    const redis = await newRedis();
    const server = await startServer(redis.url);
    await server.ready();
    const admin = await signIn(server);
    await redis.call(...harm(await freePort()));
    const reply = await admin.send('practice/sahara', { small: ['x', 'x'] });
    await until('a warning', () => remedy.test(server.output()));
    expect(await queueFinding(redis.url)).toMatch(new RegExp(`^FAULT.*${remedy.source}`));

    // One that spins is refused thousands of times a second.
    await redis.call('CONFIG', 'RESETSTAT');
    const since = performance.now();
    await sleep(2000);
    const refusals = Number(/total_error_replies:(\d+)/.exec(await redis.call('INFO', 'stats'))[1]);
    expect(refusals / ((performance.now() - since) / 1000)).toBeLessThan(100);

    await redis.call(...cure);
    expect((await admin.verdictOf(reply)).verdict).toBe('wrong-answer');
    expect(server.output()).not.toContain('Warning:');
  });

  it('in a cluster, judging goes on without the node in the URL', async () => {
    const [named, serving] = await newCluster(2);
    const server = await startServer(named.url);
    await server.ready();
    const admin = await signIn(server);
    await named.stop();
    await serving.call('CLIENT', 'KILL', 'TYPE', 'normal');
    expect((await admin.submit('practice/sahara', { small: 'x' })).verdict).toBe('wrong-answer');
  });

  it('doctor sends a job through and leaves nothing behind, and names a wrong password and eviction', async () => {
    const redis = await newRedis();
    expect(await queueFinding(redis.url)).toMatch(/^ok.*a trial job went through/);
    await expect.poll(() => redis.call('KEYS', '*')).toEqual([]);
    expect(await queueFinding(redis.url.replace('//', '//ada:secret@'))).toMatch(/^FAULT.*Check the user and/);
    await redis.call('CONFIG', 'SET', 'maxmemory-policy', 'allkeys-lru');
    expect(await queueFinding(redis.url)).toMatch(/^warning.*Set its maxmemory-policy/);
  });

  it('that is no cluster, the queues have the names that a running worker was told', async () => {
    const redis = await newRedis();
    const server = await startServer(redis.url);
    await server.ready();
    const { token } = (await (await signIn(server)).api('POST', '/worker-token')).body;
    const hello = await fetch(`${server.url}/api/v1/worker/hello`, { headers: { authorization: `Bearer ${token}` } });
    const { prefix } = await hello.json();
    expect(prefix).toMatch(/^linejudge-[^{}]+$/);
    expect(await redis.call('KEYS', '*')).toContain(`${prefix}:reports:meta`);
  });
});

import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { checkUpAll } from '../../server/domain/problems/checkups.ts';
import { Client, multipart, PASSWORD } from '../support/client.ts';
import { startCommand } from '../support/command.ts';
import { openJudge, scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { applyWaitingDraft, changeRules, DOUBLES, makeProblem, SQUARES } from '../support/problems.ts';
import { freePort, startRedis } from '../support/redis.ts';
import { importSleeper, outputsFor, sleeps } from '../support/slow-programs.ts';
import { zipOf } from '../support/zip.ts';

const PATIENTLY = { timeout: 40_000, interval: 200 };
const REFUSAL = 'runs only on an isolated worker';
const { PATH } = process.env;

let site;
let setter;
afterEach(async () => {
  await site.stop();
  vi.unstubAllEnvs();
});

/** Without isolation, the local worker finds no bubblewrap on its PATH. */
async function open({ isolated }, env = {}) {
  const bare = scratchFolder();
  symlinkSync('/bin/sh', join(bare, 'sh'));
  vi.stubEnv('PATH', isolated ? PATH : bare);
  site = await openJudge(env);
  await expect.poll(() => site.app.dispatcher.workers().map((one) => one.isolated), PATIENTLY).toEqual([isolated]);
  if (env.LINEJUDGE_DATA) setter = await Client.signedIn(site.url, 'setter', PASSWORD);
  else setter = await site.admin.newContestant('setter');
  await site.admin.api('PATCH', '/users/setter', { role: 'setter' });
}

async function reopen(options) {
  await site.stop();
  await open(options, { LINEJUDGE_DATA: site.data });
}

const overview = async () => (await site.admin.get('/admin')).text;
const sendRules = (who, parts) => who.api('POST', '/problems/p/rules', multipart(parts));

describe('with no isolated worker', () => {
  it("a setter's program is refused by every way in, and nothing is stored", async () => {
    await open({ isolated: false });
    await makeProblem({ admin: setter }, 'p', {}, { a: { input: '1', answer: '2' } });
    const program = [DOUBLES, 'x.js'];
    const replies = [
      await setter.post('/admin/new-problem', multipart({ slug: 'q', title: 'Q', statement: 'S', solver: program })),
      await setter.post('/admin/problems/p/rules', multipart({ checker: program })),
    ];
    for (const role of ['solver', 'checker', 'validator', 'generator', 'visualiser'])
      replies.push(await sendRules(setter, { [role]: program }));
    for (const folder of ['submissions/accepted', 'submissions/wrong_answer', 'input_validators']) {
      const files = { 'problem.yaml': 'name: Q', 'data/secret/1.in': '1', 'data/secret/1.ans': '2' };
      const zip = await zipOf({ ...files, [`${folder}/x.js`]: DOUBLES });
      replies.push(await setter.api('POST', '/problems', multipart({ package: [zip, 'q.zip'] })));
    }
    expect(replies.map(({ status, text }) => [status, text.includes(REFUSAL)])).toEqual(Array(10).fill([409, true]));
    expect((await site.admin.api('GET', '/problems/q/tests')).status).toBe(404);
    expect((await site.admin.api('GET', '/problems/p/rejudge')).status).toBe(404);
  });

  it('the form tells a setter what they can do, and an admin what to beware of', async () => {
    await open({ isolated: false });
    const notes = async (who) => {
      const { text } = await who.get('/admin/new-problem');
      return ['ask an admin to send', 'only programs that you trust'].map((words) => text.includes(words));
    };
    expect(await notes(setter)).toEqual([true, false]);
    expect(await notes(site.admin)).toEqual([false, true]);
  });

  it("a setter's edits keep an admin's program running", async () => {
    await open({ isolated: false });
    await makeProblem({ admin: setter }, 'p', {});
    expect(await changeRules(site, 'p', { solver: [DOUBLES, 's.js'] })).toBeNull();
    expect((await sendRules(setter, { solver: [DOUBLES, 's.js'] })).body.changed).toBe(false);
    expect(await changeRules({ admin: setter }, 'p', { mode: 'tokens' })).toBeNull();
    await setter.addTest('p', 'a', '21');
    expect(await setter.answers('p')).toEqual({ a: '42\n' });
    expect((await sendRules(setter, { solver: [SQUARES, 's.js'] })).status).toBe(409);
    expect((await sendRules(setter, { checker: [DOUBLES, 's.js'] })).status).toBe(409);
  });
});

describe.skipIf(lacks('bubblewrap'))('once isolation is lost', () => {
  it("a setter's stored solver does not run, until an admin sends it, and cannot be loaded back", async () => {
    await open({ isolated: true });
    const trace = join(scratchFolder(), 'ran');
    const solver = [`try { require('fs').writeFileSync(${JSON.stringify(trace)}, '') } catch {}\n${DOUBLES}`, 's.js'];
    await makeProblem({ admin: setter }, 'p', { solver }, { a: '1' });
    const revision = site.app.db.number("SELECT revision_id FROM problems WHERE slug = 'p'");
    await reopen({ isolated: false });

    await setter.api('POST', '/problems/p/tests', multipart({ name: 'b', input: '2' }));
    await expect.poll(overview, PATIENTLY).toMatch(/jobs? waits? for an isolated worker/);
    expect(existsSync(trace)).toBe(false);
    for (const page of ['', '/tests/b', '/rejudge'])
      expect((await setter.get(`/admin/problems/p${page}`)).text).toContain('waits for an isolated worker');

    await sendRules(site.admin, { solver });
    await applyWaitingDraft(site, 'p');
    expect(await setter.answers('p')).toEqual({ a: '2\n', b: '4\n' });
    expect(existsSync(trace)).toBe(true);
    await expect.poll(overview, PATIENTLY).toContain('Healthy');
    const loaded = await setter.api('POST', `/problems/p/revisions/${revision}/load`);
    expect([loaded.status, loaded.text.includes(REFUSAL)]).toEqual([409, true]);
  });

  it("a waiting upload is judged once an admin replaces the setter's checker", async () => {
    await open({ isolated: true });
    await importSleeper(setter, 'p', 55, 1);
    await site.newContest('cup', ['p']);
    await reopen({ isolated: false });
    const ada = await site.admin.newContestant('ada');
    const sent = await ada.send('cup/p', outputsFor(1));
    await expect.poll(overview, PATIENTLY).toMatch(/<bdi>cup<\/bdi>[^:]+:\d\d[^:]*: 1 job waits/);

    await sendRules(site.admin, { checker: [sleeps(0, 43), 'check.js'] });
    await applyWaitingDraft(site, 'p');
    expect((await ada.verdictOf(sent)).verdict).toBe('wrong-answer');
    expect(site.app.db.number("SELECT count(*) FROM jobs WHERE kind = 'judging'")).toBe(0);
    await expect.poll(overview, PATIENTLY).toContain('Healthy');
  });

  it('a checkup that was left unfinished stops waiting once an admin replaces its programs', async () => {
    await open({ isolated: true });
    await importSleeper(setter, 'p', 0, 1);
    await site.newContest('cup', ['p']);
    await expect.poll(() => site.app.db.number('SELECT count(*) FROM jobs'), PATIENTLY).toBe(0);
    await reopen({ isolated: false });
    site.app.db.run('DELETE FROM checkups');
    checkUpAll(site.app);
    await expect.poll(overview, PATIENTLY).toContain('1 job waits for an isolated worker');

    await sendRules(site.admin, { checker: [sleeps(0, 43), 'check.js'] });
    await applyWaitingDraft(site, 'p');
    await expect.poll(() => site.app.db.number('SELECT count(*) FROM jobs'), PATIENTLY).toBe(0);
  });

  it("plain comparisons go on, and a setter's module stays a setter's under an admin's main file", async () => {
    await open({ isolated: true });
    const main = (factor) => [`import { n } from '../../lib/n.js'; console.log(${factor} * n)`, 'main.js'];
    await makeProblem({ admin: setter }, 'p', { solver: [main(2), ['export const n = 1', 'n.js']] }, { a: '7' });
    await site.newContest('cup', ['p']);
    await reopen({ isolated: false });
    const ada = await site.admin.newContestant('ada');
    expect((await ada.submit('cup/p', { a: '2' })).verdict).toBe('accepted');
    expect((await sendRules(site.admin, { solver: main(3) })).status).toBe(409);
  });

  it.skipIf(lacks('Redis'))('verdicts wait while the isolated worker is away, and the overview says why', async () => {
    const redis = await startRedis(await freePort());
    let worker;
    try {
      await open({ isolated: false }, { LINEJUDGE_QUEUE: 'redis', REDIS_URL: redis.url });
      const { token } = (await site.admin.api('POST', '/worker-token')).body;
      const env = { PATH, REDIS_URL: redis.url, LINEJUDGE_SERVER: site.url, LINEJUDGE_WORKER_TOKEN: token };
      const start = () => startCommand(['worker'], { env: { ...env, LINEJUDGE_CACHE: scratchFolder() } });
      worker = start();
      await expect.poll(() => site.app.dispatcher.workers().length, PATIENTLY).toBe(2);
      expect((await setter.get('/admin/new-problem')).text).not.toContain('isolated');
      await importSleeper(setter, 'p', 0, 1);
      await site.newContest('cup', ['p']);
      const ada = await site.admin.newContestant('ada');
      const bob = await site.admin.newContestant('bob');
      expect((await ada.verdictOf(await ada.send('cup/p', outputsFor(1)))).verdict).toBe('accepted');

      worker.child.kill('SIGKILL');
      await worker.ended;
      const sent = await bob.send('cup/p', outputsFor(1));
      await expect.poll(overview, PATIENTLY).toContain('1 job waits for an isolated worker');
      expect(await overview()).not.toContain('Healthy');
      worker = start();
      expect((await bob.verdictOf(sent)).verdict).toBe('accepted');
    } finally {
      worker?.child.kill('SIGKILL');
      await redis.stop();
    }
  });
});

import { get } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { RequestScheduler } from '../../server/web/http/request-scheduler.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { changeRules, makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, app, stranger, iso } = site;
const ada = await admin.newContestant('ada');
const INPUT = '1234567\n'.repeat(2000);
await makeProblem(site, 'p', {}, { a: { input: INPUT, answer: 'yes' } });
await site.newContest('cup', ['p'], { freeze: iso(10) });

/** As it is sent, which fetch would unpack. */
const raw = (path, headers) =>
  new Promise((resolve) =>
    get(site.url + path, { headers }, async (reply) =>
      resolve({ status: reply.statusCode, headers: reply.headers, bytes: Buffer.concat(await reply.toArray()) }),
    ),
  );

describe('a proxy', () => {
  it('may keep what a visitor is shown, and nothing that anybody signed in is', async () => {
    const paths = ['/', '/contests/cup', '/contests/cup/scoreboard', '/contests/cup/scoreboard?sight=full'];
    const keeping = async (who) =>
      [
        ...(await Promise.all(paths.map((path) => who.get(path)))),
        await who.api('GET', '/contests/cup/scoreboard'),
      ].map(({ headers }) => headers.get('cache-control'));
    expect(new Set(await keeping(stranger))).toEqual(new Set(['public, max-age=0, s-maxage=1']));
    expect(new Set([...(await keeping(ada)), ...(await keeping(admin))])).toEqual(new Set(['no-store']));
    const [, styles] = /href="(.*site.css)"/.exec((await stranger.get('/')).text);
    expect((await stranger.get(styles)).headers.get('cache-control')).toContain('immutable');
  });

  it('is told that a board is unchanged until what it shows changes', async () => {
    const board = (tag = '') => raw('/contests/cup/scoreboard', { 'if-none-match': tag });
    const { etag: empty } = (await board()).headers;
    site.advance(MINUTE);
    expect((await board(empty)).status).toBe(304);
    await ada.submit('cup/p', { a: 'no' });
    expect((await board(empty)).status).toBe(200);
  });
});

it('a shared input is sent compressed, or else by ranges', async () => {
  const input = (headers) => raw('/contests/cup/problems/p/tests/a/input', { cookie: ada.cookie, ...headers });
  const packed = await input({ 'accept-encoding': 'gzip' });
  const plain = await input();
  expect([`${gunzipSync(packed.bytes)}`, `${plain.bytes}`]).toEqual([INPUT, INPUT]);
  const rest = (tag) => input({ 'accept-encoding': 'gzip', range: 'bytes=15995-', 'if-range': tag });
  expect(`${(await rest(plain.headers.etag)).bytes}`).toBe('4567\n');
  expect(`${(await rest(packed.headers.etag)).bytes}`).toBe(INPUT);
});

it('a large rejudge changes its results at once, and the rest follow', async () => {
  const { id } = await ada.submit('cup/p', { a: 'maybe' });
  const copy = (table, columns, from, ...values) =>
    app.db.insert(`INSERT INTO ${table} (${columns}) SELECT ${from}`, ...values);
  app.db.transaction(() => {
    for (let made = 0; made < 700; made++) {
      const own = 'contest_id, contestant_id, sender_id, problem_id, revision_id, submitted_at, ranked';
      const twin = copy('submissions', own, `${own} FROM submissions WHERE id = ?`, id);
      const sent = 'test_case_id, version_id, input_hash, output_hash, output_size, file_name, repeated';
      copy('outputs', `submission_id, ${sent}`, `?, ${sent} FROM outputs WHERE submission_id = ?`, twin, id);
      const judged = 'revision_id, current, verdict, judged_at';
      const judging = copy(
        'judgings',
        `submission_id, ${judged}`,
        `?, ${judged} FROM judgings WHERE submission_id = ?`,
        twin,
        id,
      );
      const found = 'test_case_id, results.verdict, score, phrases, admin_message, text_digest';
      const from = `?, ${found} FROM results JOIN judgings ON id = judging_id WHERE submission_id = ?`;
      copy('results', `judging_id, ${found.replace('results.', '')}`, from, judging, id);
    }
  });
  const last = await ada.submit('cup/p', { a: 'YES' });
  const draft = await changeRules(site, 'p', { mode: 'lines', ignoreCase: 'on' });
  // The new rules' checkup would come between.
  await expect.poll(() => app.db.exists('SELECT 1 FROM jobs')).toBe(false);
  const byRevision = () => app.db.column('SELECT count(*) FROM judgings WHERE current GROUP BY revision_id');
  const seen = [];
  const look = vi.spyOn(app.db, 'sharedTransaction').mockImplementationOnce((work) => {
    seen.push(byRevision(), app.db.column('SELECT verdict FROM judgings WHERE current AND submission_id = ?', last.id));
    look.mockRestore();
    return app.db.sharedTransaction(work);
  });
  expect((await admin.api('POST', `/problems/p/rejudge/${draft.id}/apply`)).body.changed).toBe(1);
  expect(seen).toEqual([[602, 101], ['accepted']]);
  await expect.poll(byRevision).toEqual([703]);
  expect((await admin.scoreboard('cup'))[0].solved).toBe(1);
});

it('under overload, uploads never wait, the newest reader goes next, and the oldest is put off', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const turns = new RequestScheduler();
  const outcomes = [];
  const ask = async (name, priority) => outcomes.push(`${name} ${await turns.wait(priority)}`);
  turns.onConnection();
  const asked = [0, 3000, 3000].map((later, index) => {
    now += later;
    return ask(`reader ${index}`, 'usual');
  });
  await ask('upload', 'first');
  await Promise.all([...asked, nextTurn()]).finally(() => clock.mockRestore());
  expect(outcomes).toEqual(['upload true', 'reader 0 false', 'reader 2 true', 'reader 1 true']);
});

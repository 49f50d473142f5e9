import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { issueToken } from '../../server/domain/accounts/tokens.ts';
import { idRanges } from '../../server/domain/judging/id-ranges.ts';
import { problemNamed } from '../../server/domain/problems/problems.ts';
import { Client, multipart } from '../support/client.ts';
import { afterAKill, enterMany } from '../support/crowd.ts';
import { openJudge } from '../support/judge.ts';
import { changeRules, importProblem, makeProblem, settledRejudge } from '../support/problems.ts';

const MANY = 320;

async function contestOfMany() {
  const site = await openJudge();
  onTestFinished(() => site.stop());
  await makeProblem(site, 'q', {}, { a: { input: 'in', answer: 'yes' } });
  await site.newContest('mass', ['q']);
  enterMany(site.app, 'mass', MANY);
  const people = site.app.db
    .all("SELECT id FROM users WHERE username LIKE 'mass%'")
    .map((user) =>
      Object.assign(new Client(site.url), { token: issueToken(site.app, user, 'api', ''), checksReplies: false }),
    );
  return { site, people };
}

/** Everybody has sent an output that the draft would accept. */
async function withDraftForMany() {
  const { site, people } = await contestOfMany();
  await Promise.all(people.map((who) => who.submit('mass/q', { a: 'YES' })));
  const draft = await changeRules(site, 'q', { mode: 'lines', ignoreCase: 'on' });
  return { site, apply: () => site.admin.api('POST', `/problems/q/rejudge/${draft.id}/apply`) };
}

const solvers = async ({ stranger }) =>
  /id="board-totals".*?(\d+) \/ /s.exec((await stranger.get('/contests/mass/scoreboard')).text)[1];

const acceptedAndTold = ({ app }) => [
  app.db.number("SELECT count(*) FROM judgings WHERE current AND verdict = 'accepted'"),
  app.db.number('SELECT count(*) FROM messages WHERE contestant_id IS NOT NULL'),
];

/** From the 51st notice on, which is in the second step. Returns how often that has failed, and the way to end it. */
function failMidway({ app: { db, log } }) {
  const logged = vi.spyOn(log, 'error').mockReturnValue();
  db.connection.exec(`CREATE TEMP TRIGGER fault BEFORE INSERT ON messages WHEN (SELECT count(*) FROM messages) >= 50
    BEGIN SELECT RAISE(ABORT, 'disk is full'); END`);
  return { failures: () => logged.mock.calls.length, mend: () => db.connection.exec('DROP TRIGGER fault') };
}

describe('a rejudge that changes the results of very many', () => {
  it('reaches each whole and shows on no board by halves, and keeps no request waiting, through a failing disk or a kill', async () => {
    const { site, apply } = await withDraftForMany();
    expect(await solvers(site)).toBe('0');
    const { failures, mend } = failMidway(site);
    expect((await apply()).body).toEqual({ changed: MANY, unfinished: true });
    const asked = await site.stranger.api('GET', '/contests/mass/scoreboard');
    expect([asked.status, asked.body.error.code, asked.headers.get('retry-after')]).toEqual([
      503,
      'recalculating',
      '5',
    ]);
    for (const path of [
      '/ccs/contests/mass/scoreboard',
      '/ccs/contests/mass/event-feed',
      '/contests/mass/gradebook.csv',
    ])
      expect(await site.admin.get(path)).toMatchObject({ status: 503, text: expect.stringContaining('recalculated') });
    await expect.poll(failures, { timeout: 5000 }).toBeGreaterThan(1);
    expect([await solvers(site), acceptedAndTold(site)]).toEqual(['0', [40, 40]]);
    const killed = await afterAKill(site);
    mend();

    for (const judge of [site, killed]) {
      await expect.poll(() => solvers(judge)).toBe(`${MANY}`);
      expect(acceptedAndTold(judge)).toEqual([MANY, MANY]);
      expect((await judge.stranger.scoreboard('mass')).every(({ solved }) => solved === 1)).toBe(true);
      expect(judge.app.db.number("SELECT count(*) FROM audit_log WHERE action LIKE '%/apply'")).toBe(1);
    }
  });

  it('is finished before a further edit of the problem is judged', async () => {
    const { site, apply } = await withDraftForMany();
    const { failures, mend } = failMidway(site);
    const applying = apply();
    await expect.poll(failures).toBeGreaterThan(0);
    await site.admin.api('POST', '/problems/q/rules', multipart({ mode: 'exact' }));
    await expect.poll(() => site.app.db.exists('SELECT 1 FROM jobs')).toBe(false);
    expect((await site.admin.api('GET', '/problems/q/rejudge')).body.state).toBe('preparing');
    expect(acceptedAndTold(site)).toEqual([40, 40]);
    mend();
    await applying;

    const { id } = await settledRejudge(site, 'q');
    expect((await site.admin.api('POST', `/problems/q/rejudge/${id}/apply`)).body).toEqual({ changed: MANY });
    expect(acceptedAndTold(site)).toEqual([0, 2 * MANY]);
  });
});

it('the end of a long hold has every upload judged once, even if a kill follows it at once', async () => {
  const { site, people } = await contestOfMany();
  await site.admin.api('PUT', '/problems/q/hold', { onHold: true });
  await Promise.all(people.map((who) => who.send('mass/q', { a: ['yes', 'a.out'] })));
  const killed = await afterAKill(site, 'UPDATE problems SET on_hold = 0');
  await site.admin.api('PUT', '/problems/q/hold', { onHold: false });
  for (const judge of [site, killed]) {
    await expect.poll(() => solvers(judge), { timeout: 10_000 }).toBe(`${MANY}`);
    expect(judge.app.db.number('SELECT count(*) FROM judgings WHERE verdict IS NOT NULL')).toBe(MANY);
  }
});

it('a few uploads with thousands of outputs in all are previewed, switched and deleted in steps, and none is missed', async () => {
  const site = await openJudge();
  onTestFinished(() => site.stop());
  const { admin, app } = site;
  const names = Array.from({ length: 90 }, (_, index) => `t${index}`);
  const files = names.flatMap((name) => ['in', 'ans'].map((type) => [`data/secret/${name}.${type}`, `${name}\n`]));
  await importProblem(site, 'wide', { 'problem.yaml': 'name: Wide', ...Object.fromEntries(files) });
  await site.newContest('cup', ['wide'], { rule: 'points', outputsPerTestCase: null });
  const ada = await admin.newContestant('ada');
  for (let turn = 0; turn < 25; turn++)
    await ada.submit('cup/wide', Object.fromEntries(names.map((name) => [name, `${name} ${turn}`])));
  const ranges = [...idRanges(app, problemNamed(app, 'wide').id)];
  expect(ranges.map(([first, last]) => last - first + 1)).toEqual([23, 2]);

  await admin.post('/admin/problems/wide/rejudge');
  const { id } = await settledRejudge(site, 'wide');
  expect((await admin.get('/admin/problems/wide/rejudge')).text).toMatch(/>\s*2,?250\s*</);
  await admin.api('POST', `/problems/wide/rejudge/${id}/apply`);
  await expect.poll(() => app.db.exists('SELECT 1 FROM switches')).toBe(false);
  expect(app.db.number('SELECT count(*) FROM judgings WHERE current AND rejudge_id NOT NULL')).toBe(25);

  await admin.api('DELETE', '/contests/cup');
  await expect.poll(() => app.db.exists('SELECT 1 FROM contests WHERE deleted')).toBe(false);
  expect(app.db.number('SELECT count(*) FROM outputs')).toBe(0);
});

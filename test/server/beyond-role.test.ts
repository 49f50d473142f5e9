import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packageRoot } from '../../common/package-root.ts';
import { MIGRATIONS, openDatabase } from '../../server/base/database/migrate.ts';
import { multipart } from '../support/client.ts';
import { until } from '../support/command.ts';
import { judgeForFile, MINUTE, scratchFolder } from '../support/judge.ts';
import { makeProblem, settledRejudge } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, app, iso } = site;
const olga = await admin.newContestant('olga');
const setter = await admin.newContestant('setter');
await admin.api('PATCH', '/users/setter', { role: 'setter' });
const appoint = (slug, name) => admin.api('PUT', `/contests/${slug}/staff/${name}`, { role: 'organiser' });

const preview = async (who, slug, text) =>
  (await who.api('POST', `/contests/${slug}/rosters`, multipart({ roster: [text, 'r.csv'] }))).body;

async function take(who, slug, text) {
  const { id } = await preview(who, slug, text);
  await who.api('POST', `/contests/${slug}/rosters/${id}/confirm`, {});
  await until(
    'the import',
    async () => (await who.api('GET', `/contests/${slug}/rosters/${id}`)).body.state === 'done',
  );
}

const gradebook = async (who, slug) =>
  (await who.get(`/contests/${slug}/gradebook.csv?for=canvas`)).text.replaceAll('"', '');

describe("an account's id and e-mail address", async () => {
  for (const slug of ['other', 'own', 'later']) await site.newContest(slug, [], { entry: 'roster' });
  for (const slug of ['own', 'later']) await appoint(slug, 'olga');
  await take(admin, 'other', 'username,name,id,email\nvic,Vic Tim,s7001,vic@secret.example\nwes,Wes Low,s7002,');

  it('are not given to an organiser who enters its username', async () => {
    await olga.post('/admin/contests/own/contestants', { contestants: 'vic' });
    const files = ['', '?for=moodle&key=username', '?for=canvas'].map((query) => `/contests/own/gradebook.csv${query}`);
    for (const path of [...files, '/gradebook.csv?contest=own&for=moodle', '/admin/contests/own/gradebook']) {
      const { text } = await olga.get(path);
      expect(text).toContain('Vic Tim');
      expect(text).not.toMatch(/s7001|secret\.example/);
    }
    expect(await gradebook(admin, 'own')).toContain('Vic Tim,s7001,vic@secret.example');
  });

  it("are not told by a roster's preview, and neither is whose they are", async () => {
    const guess = 'username,id,email\nvic,1,a@b.example';
    expect(JSON.stringify(await preview(olga, 'own', guess))).not.toMatch(/s7001|secret\.example/);
    const { rows } = await preview(olga, 'own', 'name,id,email\nAa Bb,s7002,\nCc Dd,,vic@secret.example');
    expect(rows.map(({ match }) => match)).toEqual(['new', 'new']);
    expect(JSON.stringify(rows)).not.toMatch(/Wes|wes|Vic/);
    const admins = await preview(admin, 'own', guess);
    expect(admins.rows[0].note).toContain('id s7001 → 1');
    expect((await olga.api('GET', `/contests/own/rosters/${admins.id}`)).status).toBe(404);
  });

  it("come back as the contest's rosters gave them, whoever imported those", async () => {
    await take(olga, 'own', 'username,name,id,email\nwes,Wes Low,m2,wes@own.example\nnew,New Comer,m3,');
    await take(admin, 'own', 'username,name,id,email\nann,Ann Other,m4,ann@own.example');
    const csv = await gradebook(olga, 'own');
    for (const row of ['Wes Low,m2,wes@own.example', 'New Comer,m3,,', 'Ann Other,m4,ann@own.example'])
      expect(csv).toContain(row);
    await olga.post('/admin/contests/later/contestants', { contestants: 'ann' });
    expect(await gradebook(olga, 'later')).toContain('Ann Other,m4,ann@own.example');
  });

  it("follow an admin's correction, and go when the account is erased", async () => {
    await admin.post('/admin/accounts/ann', { name: 'Ann Other', email: 'anne@own.example' });
    expect(await gradebook(olga, 'own')).toContain('Ann Other,m4,anne@own.example');
    await admin.api('DELETE', '/users/ann');
    expect(app.db.exists("SELECT 1 FROM roster_identifiers WHERE roster_id = 'm4'")).toBe(false);
  });

  it('stay with the stored contests whose rosters gave them', () => {
    const folder = scratchFolder();
    const own = readFileSync(join(packageRoot, 'migrations/022-roster-identifiers.sql'));
    const old = openDatabase(folder, MIGRATIONS.slice(0, MIGRATIONS.indexOf(`${own}`)));
    old.connection.exec(`
      INSERT INTO contests (id, slug, name, rule, start_at, time_zone, feedback, entry, join_code, submissions_per_minute)
        SELECT key + 1, value, value, 'icpc', 0, 'UTC', 'verdict', 'roster', value, 1
        FROM json_each('["first", "second", "typed"]');
      INSERT INTO users (id, username, name, affiliation, role, password_digest, created_at, roster_id, made_in)
        SELECT key + 1, value, value, '', 'contestant', '', 0, value, 1 FROM json_each('["ada", "vic", "olga"]');
      INSERT INTO contestants (contest_id, founder_id, hidden) SELECT c.id, u.id, 0 FROM contests c, users u WHERE u.id < 3;
      INSERT INTO members SELECT founder_id, contest_id, id FROM contestants;
      INSERT INTO audit_log (at, user_id, action, details, words) VALUES
        (0, 3, 'POST /api/v1/contests/second/rosters/1/confirm', '', 'confirmed a roster for the contest second'),
        (0, 3, 'POST /admin/contests/second/contestants', 'contestants="Vic"',
          'entered accounts in the contest second' || char(10) || 'contestants: Vic')`);
    old.close();
    const db = openDatabase(folder);
    const kept = db.column("SELECT contest_id || ' ' || roster_id FROM roster_identifiers ORDER BY 1");
    db.close();
    expect(kept).toEqual(['1 ada', '1 vic', '2 ada']);
  });
});

describe("a setter's correction", async () => {
  await makeProblem({ admin: setter }, 'p', {}, { a: { input: 'A', answer: '1' } });
  const ada = await admin.newContestant('ada');
  await site.newContest('course', ['p'], { end: iso(10) });
  await site.newContest('resit', ['p'], { name: 'Resit exam', unlisted: true, end: iso(10) });
  for (const slug of ['course', 'resit']) await ada.submit(`${slug}/p`, { a: '1' });
  const solved = async () => (await admin.scoreboard('course'))[0].solved;
  const PAGE = '/admin/problems/p/rejudge';
  const apply = async (contests) =>
    setter.api('POST', `/problems/p/rejudge/${(await settledRejudge(site, 'p')).id}/apply`, { contests });

  it('names no unlisted contest to them', async () => {
    site.advance(11 * MINUTE);
    await setter.post('/admin/problems/p/draft');
    await setter.post('/admin/problems/p/tests/a', multipart({ answer: '2' }));
    const draft = await settledRejudge({ admin: setter }, 'p');
    expect(draft.contests.map(({ contest, mayConfirm }) => `${contest} ${mayConfirm}`)).toEqual([
      'course false',
      ' false',
    ]);
    expect(JSON.stringify(draft) + (await setter.get(PAGE)).text).not.toMatch(/resit|type="checkbox"/i);
    expect((await admin.get(PAGE)).text).toContain('value="resit"');
  });

  it('reaches no ended contest that they do not organise', async () => {
    expect([(await apply(['course'])).status, (await apply(['resit'])).status]).toEqual([403, 400]);
    expect((await apply([])).status).toBe(200);
    expect(await solved()).toBe(1);
    expect((await setter.get(PAGE)).text).toContain('earlier revision: an unlisted contest, course');
  });

  it('reaches one that they do', async () => {
    await appoint('course', 'setter');
    await setter.post(PAGE);
    expect((await apply(['course'])).status).toBe(200);
    expect(await solved()).toBe(0);
  });
});

it('warnings name an unlisted contest only to its own people', async () => {
  await makeProblem(site, 'q', {}, { a: { input: 'A', answer: '1' } });
  await site.newContest('mock', ['q'], { end: iso(10) });
  await site.newContest('final', ['q'], { name: 'Secret final', unlisted: true });
  await appoint('mock', 'olga');
  const warnings = async (who) => (await who.api('GET', '/contests/mock')).body.warnings.join();
  expect(await warnings(olga)).toContain('also scheduled in an unlisted contest');
  expect(await warnings(admin)).toContain('also scheduled in Secret final');
  site.advance(11 * MINUTE);
  await admin.api('PATCH', '/contests/mock/results', { answersPublished: true });
  for (const path of ['/admin/contests/mock/results', '/api/v1/contests/mock/archive.zip']) {
    const { text } = await (path.startsWith('/api') ? olga.api('GET', path.slice(7)) : olga.get(path));
    expect(text).toContain('until an unlisted contest is over.');
    expect(text).not.toContain('Secret final');
  }
});

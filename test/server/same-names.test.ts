import { afterAll, describe, expect, it, vi } from 'vitest';
import { MIGRATIONS, openDatabase } from '../../server/base/database/migrate.ts';
import { caseless } from '../../server/base/plain-text.ts';
import { digestPassword } from '../../server/domain/accounts/passwords.ts';
import { ADMIN_PASSWORD, Client, multipart, PASSWORD } from '../support/client.ts';
import { judgeForFile, MINUTE, openJudge, scratchFolder } from '../support/judge.ts';

const site = await judgeForFile();
const { admin } = site;
const [ada, bo, aide] = await Promise.all(['ada', 'bo', 'aide'].map((name) => admin.newContestant(name)));

const namesOn = async (who, slug, query = '') =>
  (await who.api('GET', `/contests/${slug}/scoreboard${query}`)).body.rows.map(({ name }) => name).sort();
const preview = async (who, slug, content) =>
  (await who.api('POST', `/contests/${slug}/rosters`, multipart({ roster: [content, 'r.csv'] }))).body;

async function importRoster(slug, content) {
  const roster = `/contests/${slug}/rosters/${(await preview(admin, slug, content)).id}`;
  await admin.api('POST', `${roster}/confirm`, {});
  await vi.waitUntil(async () => (await admin.api('GET', roster)).body.state === 'done', 60_000);
}

it.each([
  ['Équipe Été', 'équipe été', true],
  ['Été', 'E\u0301te\u0301', true],
  ['Café Owls', 'Café\u200b Owls', true],
  ['Team 1', 'Ｔｅａｍ\u00a0 １', true],
  ['STRAẞE', 'strasse', true],
  ['ΟΔΟΣ', 'οδος', true],
  ['İZMİR IŞIK', 'izmir ışık', true],
  ['Été', 'Ete', false],
  ['がき', 'かき', false],
  ['A B', 'AB', false],
])('%s and %s are the same name: %s', (one, other, isSame) => expect(caseless(one) === caseless(other)).toBe(isSame));

describe('a team', () => {
  it('is one, however a roster spells it, and is counted as one against its size', async () => {
    await site.newContest('pairs', [], { teamSize: 2 });
    const roster = 'name,team\nXa One,Équipe Été\nYo Two,équipe été\nZed Three,E\u0301QUIPE ÉTÉ';
    expect((await preview(admin, 'pairs', roster)).rows[2].fault).toContain('Équipe Été has 2 members');
    await importRoster('pairs', roster);
    expect(await admin.scoreboard('pairs')).toMatchObject([{ name: 'Équipe Été', members: ['xa.one', 'yo.two'] }]);
  });

  it("cannot take another's name, can respell its own, and is found by any spelling", async () => {
    await site.newContest('owls', [], { teamSize: 2 });
    const form = async (who, name) => (await who.api('POST', '/contests/owls/teams', { name })).status;
    const change = async (who, fields) => (await admin.api('PUT', `/contests/owls/contestants/${who}`, fields)).status;
    expect([await form(ada, 'Café Owls'), await form(bo, 'Café\u200b Owls')]).toEqual([201, 409]);
    await form(bo, 'Larks');
    expect(await change('bo', { teamName: 'CAFÉ OWLS' })).toBe(409);
    await change('ada', { teamName: 'CAFÉ Owls' });
    await change('bo', { team: 'café owls' });
    expect(await admin.scoreboard('owls')).toMatchObject([{ name: 'CAFÉ Owls', members: ['ada', 'bo'] }]);
  });
});

describe('a group', async () => {
  await site.newContest('course', ['sahara'], { rule: 'points' });
  await importRoster('course', 'name,section\nUma One,Été\nVic Two,été\nWyn Three,Monday');
  const codeFor = async (name) => (await admin.api('POST', '/contests/course/groups', { name })).body.code;
  await ada.api('POST', '/contests/course/join', { code: await codeFor('ÉTÉ') });
  await admin.api('PUT', '/contests/course/contestants/bo', { group: 'E\u0301te\u0301' });
  const query = `?group=${encodeURIComponent('éTÉ')}`;

  it('is one, whether a roster, a join code or the API names it', async () => {
    const groups = (await admin.scoreboard('course')).map(({ group }) => group);
    expect(groups.sort()).toEqual(['Monday', 'Été', 'Été', 'Été', 'Été']);
    expect(await codeFor('été')).toBe(await codeFor('Été'));
  });

  it('is found by an announcement and by an assistant’s post', async () => {
    await admin.api('POST', '/contests/course/messages', { text: 'Room 4', group: 'ÉTÉ' });
    expect((await bo.api('GET', '/contests/course/messages')).body.messages).toMatchObject([{ text: 'Room 4' }]);
    await admin.api('PUT', '/contests/course/staff/aide', { role: 'assistant', groups: ['monday', 'MONDAY'] });
    const { text } = await aide.get('/contests/course/gradebook.csv');
    expect([text.includes('Wyn Three'), text.includes('Uma One')]).toEqual([true, false]);
  });

  it('is found by every filter', async () => {
    expect(await namesOn(admin, 'course', query)).toEqual(['Uma One', 'Vic Two', 'ada', 'bo']);
    site.advance(301 * MINUTE);
    const pages = [
      '/contests/course/scoreboard',
      '/admin/contests/course/gradebook',
      '/admin/contests/course/statistics',
    ];
    const files = ['gradebook.csv', 'results.csv', 'event-feed'].map((name) => `/contests/course/${name}`);
    for (const path of [...pages, ...files]) {
      const { text } = await admin.get(path + query);
      const seen = ['Vic Two', 'Wyn Three', '"Été" selected'].map((part) => text.includes(part));
      expect([path, ...seen]).toEqual([path, true, false, pages.includes(path)]);
    }
  });
});

describe('data that was stored with both spellings', async () => {
  const data = scratchFolder();
  const db = openDatabase(data, MIGRATIONS.slice(0, 15));
  for (const [index, username] of ['admin', 'uma', 'vic', 'wyn', 'aide', 'late'].entries())
    db.run(
      "INSERT INTO users (id, username, name, affiliation, role, password_digest, created_at) VALUES (?, ?, ?, '', ?, ?, 0)",
      ...[index + 1, username, username, index ? 'contestant' : 'admin'],
      await digestPassword(index ? PASSWORD : ADMIN_PASSWORD),
    );
  await site.newContest('old', [], { teamSize: 3 });
  const contest = { ...site.app.db.get("SELECT * FROM contests WHERE slug = 'old'"), id: 1, start_at: 0 };
  const columns = db.column("SELECT name FROM pragma_table_info('contests')");
  db.run(`INSERT INTO contests (${columns}) VALUES (${columns.map((name) => `@${name}`)})`, contest);
  db.connection.exec(`
    INSERT INTO contestants (id, contest_id, founder_id, hidden, group_name, team_name, team_code) VALUES
      (1, 1, 2, 0, 'Monday', 'Été', 'a'), (2, 1, 3, 0, 'monday', 'été', 'b'), (3, 1, 4, 0, 'monday', NULL, NULL);
    INSERT INTO members (user_id, contest_id, contestant_id) SELECT founder_id, 1, id FROM contestants;
    INSERT INTO site_settings VALUES ('installation', 'old');
    INSERT INTO group_codes VALUES (1, 'Monday', 'aaaa-aaaa'), (1, 'monday', 'bbbb-bbbb');
    INSERT INTO staff VALUES (5, 1, 'assistant', '["Monday","MONDAY","Friday"]'), (1, 1, 'organiser', '[]');
    INSERT INTO messages (contest_id, phrases, sent_at, group_name) VALUES (1, '[{"code":"text","text":"Room 4"}]', 0, 'Monday');`);
  db.close();
  const old = await openJudge({ LINEJUDGE_DATA: data });
  afterAll(() => old.stop());
  const change = async (who, fields) => (await old.admin.api('PUT', `/contests/old/contestants/${who}`, fields)).status;

  it('has one group, with both join codes, its assistant and its announcement', async () => {
    const late = await Client.signedIn(old.url, 'late', PASSWORD);
    await late.api('POST', '/contests/old/join', { code: 'aaaa-aaaa' });
    expect(await namesOn(old.admin, 'old', '?group=Monday')).toEqual(['late', 'wyn', 'Été', 'été']);
    expect((await late.api('POST', '/contests/old/join', { code: 'bbbb-bbbb' })).status).toBeLessThan(300);
    expect((await late.api('GET', '/contests/old/messages')).body.messages).toMatchObject([{ text: 'Room 4' }]);
    const { staff } = (await old.admin.api('GET', '/contests/old/staff')).body;
    expect(staff.map(({ groups }) => groups)).toEqual([[], ['monday', 'Friday']]);
  });

  it('keeps both teams, and takes only an exact spelling for either', async () => {
    expect(await change('wyn', { team: 'ÉTÉ' })).toBe(409);
    expect((await preview(old.admin, 'old', 'name,team\nNew,ÉTÉ')).rows[0].fault).toContain('Été and été');
    expect(await change('vic', { teamName: 'été' })).toBeLessThan(300);
    await change('wyn', { team: 'été' });
    const teams = (await old.admin.scoreboard('old')).filter(({ members }) => members);
    expect(Object.fromEntries(teams.map(({ name, members }) => [name, members]))).toEqual({
      Été: ['uma'],
      été: ['vic', 'wyn'],
    });
  });
});

import { describe, expect, it, onTestFinished } from 'vitest';
import { upgradeAuditLog } from '../../server/domain/operations/upgrade-audit-log.ts';
import { multipart, PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';

const site = await judgeForFile();
const { admin, app } = site;
const { db } = app;
await site.newContest('cup', []);
await site.newContest('other', []);
await admin.newContestant('ada');
await admin.api('PUT', '/contests/other/contestants/ada', {});

const entries = async (search = '') =>
  (await admin.api('GET', `/audit-log?search=${encodeURIComponent(search)}`)).body.entries;
const words = async (search) => (await entries(search)).map((entry) => entry.words);
const countEntries = () => db.number('SELECT count(*) FROM audit_log');

async function importRoster(text, meanwhile = () => {}) {
  const { id } = (await admin.api('POST', '/contests/cup/rosters', multipart({ roster: [text, 'r.csv'] }))).body;
  await meanwhile();
  await admin.api('POST', `/contests/cup/rosters/${id}/confirm`);
  const state = async () => (await admin.api('GET', `/contests/cup/rosters/${id}`)).body.state;
  await expect.poll(state, { timeout: 30_000 }).toMatch(/done|failed/);
  return state();
}

describe('an action and its entry are one commit', () => {
  const tables = ['users', 'site_settings', 'contests', 'contestants', 'messages'];
  const stored = () => tables.map((table) => db.all(`SELECT * FROM ${table}`));

  it.each([
    ['a lone statement', () => admin.api('PUT', '/registration', { open: false })],
    ['a transaction', () => admin.api('PATCH', '/users/ada', { name: 'Ada L' })],
    ['a form', () => admin.post('/admin/contests/cup/messages', { text: 'Hello' })],
    ['a write after a wait', () => admin.api('POST', '/users', { username: 'bo', name: 'Bo', password: PASSWORD })],
    ['a shared commit', () => admin.api('POST', '/contests/cup/contestants', { from: 'other' })],
    ['a write after the reply', () => importRoster('username,name\ncy,Cy Young')],
  ])('%s', async (_kind, act) => {
    const before = stored();
    db.connection.exec("CREATE TEMP TRIGGER no_entry BEFORE INSERT ON audit_log BEGIN SELECT RAISE(ABORT, 'no'); END");
    onTestFinished(() => void db.connection.exec('DROP TRIGGER IF EXISTS no_entry'));
    await act();
    expect(stored()).toEqual(before);

    db.connection.exec('DROP TRIGGER no_entry');
    const changes = () => db.number("SELECT count(*) FROM audit_log WHERE words NOT LIKE 'previewed%'");
    const earlier = changes();
    await act();
    expect(stored()).not.toEqual(before);
    expect(changes()).toBe(earlier + 1);
  });

  it('a refused action leaves no entry, even one that had begun to write', async () => {
    const before = countEntries();
    const replies = [
      await admin.api('PATCH', '/users/ada', { username: 'admin' }),
      await admin.api('PUT', '/contests/other/contestants/bo', { teamName: 'No team' }),
      await admin.api('DELETE', '/users/admin'),
    ];
    expect([replies.map(({ status }) => status), countEntries()]).toEqual([[409, 409, 409], before]);
  });

  it('a roster that is refused after its reply leaves no entry', async () => {
    const before = await words('confirmed');
    expect(await importRoster('username,name\ndi,Di Fry', () => admin.newContestant('di'))).toBe('failed');
    expect(await words('confirmed')).toEqual(before);
  });

  it('requests at the same time each get their own entry', async () => {
    const before = countEntries();
    await Promise.all([
      admin.api('POST', '/contests/cup/contestants', { from: 'other' }),
      admin.api('POST', '/contests/other/contestants', { from: 'cup' }),
      admin.api('POST', '/users/ada/password'),
      admin.newContestant('ed'),
    ]);
    expect(countEntries()).toBe(before + 4);
  });
});

it('entries show today’s username, are found by username or name, and are not rewritten by erasing', async () => {
  await admin.newContestant('tpyo', { name: 'Ngozi Eze' });
  await admin.api('PUT', '/contests/cup/contestants/tpyo', { hidden: true });
  await admin.post('/admin/contests/other/contestants', { contestants: 'ada, tpyo' });
  await admin.api('PATCH', '/users/tpyo', { username: 'typo' });
  await admin.newContestant('tpyo', { name: 'Somebody Else' });
  const found = await entries('ngozi eze');
  expect(found.map(({ words: text }) => text.split('\n').slice(0, 2))).toEqual([
    ['changed the account typo', 'Username: tpyo → typo'],
    ['entered accounts in the contest other', 'contestants: ada typo'],
    ['changed the entry of typo in the contest cup', 'Hidden: none → yes'],
    ['created the account typo', 'username: tpyo'],
  ]);
  expect([found[1].details, found[2].action]).toEqual([
    'contestants="ada typo"',
    'PUT /api/v1/contests/cup/contestants/typo',
  ]);
  expect(await entries('typo')).toEqual(found);

  const rows = db.all('SELECT * FROM audit_log');
  await admin.api('DELETE', '/users/typo');
  expect(db.all('SELECT * FROM audit_log').slice(0, -1)).toEqual(rows);
  expect(JSON.stringify(await entries())).not.toMatch(/typo|Ngozi/);
  expect(await words('tpyo')).toEqual([expect.stringContaining('Somebody Else')]);
});

it('a list of usernames from a script names accounts by id', async () => {
  await admin.newContestant('listed');
  await site.newContest('scripted', [], { contestants: ['ada', 'listed'] });
  await admin.api('PATCH', '/users/listed', { username: 'relisted' });
  const [entry] = (await entries('scripted')).filter(({ action }) => action === 'POST /api/v1/contests');
  expect(entry?.details).toContain('contestants="ada relisted"');
});

it('nobody can type a marker', async () => {
  await admin.api('PATCH', '/contests/other', { name: '\ufdd0username 1\ufdd1' });
  expect((await words())[0]).toBe('changed the contest other\nName: other → username 1');
});

it('a release’s entries open whole, and lose only the person who is erased', async () => {
  await admin.newContestant('contest', { name: 'Marta Novak' });
  const id = db.number("SELECT id FROM users WHERE username = 'contest'");
  const CUP = '/api/v1/contests/cup';
  const long = `${'x'.repeat(60)} said \\"Marta Novak\\" and more`.slice(0, 79);
  // Each is an action, its details and its words, with « » around what erasing takes out.
  const old = [
    ['POST /api/v1/users', 'username="«mkos»" name="«Marta Kos»"', ''],
    [
      'PATCH /api/v1/users/mkos',
      'username="«contest»" name="«Marta Novak»" disabled=false',
      'changed the account mkos\nUsername: «mkos» → «contest»\nName: «Marta Kos» → «Marta Novak»\nId: none → «77»',
    ],
    [`PATCH ${CUP}`, 'name="contest"', 'changed the contest cup\nName: cup → contest'],
    ['POST /admin/problems/p/add-to-contest', 'contest="cup"', 'added the problem p to a contest\ncontest: cup'],
    [`POST ${CUP}/messages`, `text="${long} group="contest"`, 'announced in the contest cup\ntext: The contest is on'],
    [
      `POST ${CUP}/messages`,
      'text="Well done, «Kos, Marta»"',
      'announced in the contest cup\ntext: Well done, «Kos, Marta»',
    ],
    [
      `POST ${CUP}/contestants/‹contest›/adjustments`,
      'amount=2 reason="«She was ill»"',
      'adjusted a result of ‹contest› in the contest cup\namount: 2\nreason: «She was ill»',
    ],
    [
      'POST /admin/contests/cup/contestants',
      'contestants="ada ‹contest›"',
      'entered accounts in the contest cup\ncontestants: ada ‹contest›',
    ],
    [
      'POST /api/v1/contests',
      'contestants=["ada","‹contest›"] rule="icpc"',
      'created a contest\ncontestants: ["ada","‹contest›"]',
    ],
    ['POST /admin/contests/cup/rosters/1', '', 'confirmed a roster for the contest cup\n«Marta Novak: none → 9b»'],
    [
      'PUT /api/v1/submissions/9/set-aside',
      '',
      "changed whether submission 9 counts\nIt is ‹contest›'s, in the contest cup",
    ],
  ].map((entry) => entry.map((text) => text.replace('said \\"Marta Novak', 'said \\"«Marta Novak»')));
  const insert = 'INSERT INTO audit_log (at, user_id, action, details, words) VALUES (?, 1, ?, ?, ?)';
  for (const entry of old) db.run(insert, app.clock(), ...entry.map((text) => text.replace(/[«»‹›]/g, '')));
  upgradeAuditLog(app);

  const shown = async (skipped) => (await entries()).slice(skipped, skipped + old.length).reverse();
  const expected = (reword, username) =>
    old.map((entry) => {
      const [action, details, text] = entry.map((one) =>
        reword(one).replace(/(users\/|account )mkos/, `$1${username}`),
      );
      return { action, details, words: text || `${action}\n${details}` };
    });
  expect(await shown(0)).toMatchObject(expected((text) => text.replace(/[«»‹›]/g, ''), 'contest'));
  await admin.api('DELETE', '/users/contest');
  const erased = (text) => text.replace(/«.*?»/g, '[erased]').replace(/‹.*?›/g, `_erased${id}`);
  expect(await shown(1)).toMatchObject(expected(erased, `_erased${id}`));
});

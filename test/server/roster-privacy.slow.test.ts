import { describe, expect, it } from 'vitest';
import { contestNamed } from '../../server/domain/contests/contests.ts';
import { batchById } from '../../server/domain/rosters/batches.ts';
import { multipart } from '../support/client.ts';
import { until } from '../support/command.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app } = site;
const olga = await admin.newContestant('olga');
let contests = 0;

/** A new contest that Olga organises, unless it is for the admin alone. */
async function course(who = olga) {
  const slug = `c${++contests}`;
  const rosters = `/contests/${slug}/rosters`;
  await site.newContest(slug, [], { entry: 'roster' });
  if (who === olga) await admin.api('PUT', `/contests/${slug}/staff/olga`, { role: 'organiser' });
  const preview = async (text, by = who) =>
    (await by.api('POST', rosters, multipart({ roster: [text, 'r.csv'] }))).body;
  const confirm = async (text) => {
    const { id } = await preview(text);
    await who.api('POST', `${rosters}/${id}/confirm`, {});
    return id;
  };
  return {
    slug,
    confirm,
    found: async (text, by) =>
      (await preview(text, by)).rows.map(({ match, note, username }) => `${match} ${username} ${note}`.trim()),
    async take(text) {
      const id = await confirm(text);
      await until('the import', async () => (await who.api('GET', `${rosters}/${id}`)).body.state === 'done');
    },
  };
}

describe("another course's ids and e-mail addresses", async () => {
  await (await course(admin)).take(
    'name,ID number,email,class\nVic Tim,s7001,vic@secret.example,9b\nWes Low,s7002,,9b\nIda Berg,,ida@secret.example,9b',
  );
  const guessing = (column, name, guesses) => [`name,${column}`, ...guesses.map((one) => `${name},${one}`)].join('\n');
  const wrong = (count, make) => Array.from({ length: count }, (_, n) => make(n));

  it('find the pupils of a class, however often it is previewed', async () => {
    const { found } = await course();
    const roster =
      'name,ID number,email\nVic Tim,s7001,\nWes Low,s7002,wes@own.example\nIda Berg,s7003,ida@secret.example';
    for (let times = 0; times < 12; times++)
      expect((await found(roster)).map((row) => row.split(' ')[1])).toEqual(['vic.tim', 'wes.low', 'ida.berg']);
    expect(await found('name,email,class\nIda Berg Holm,ida@secret.example,9b')).toEqual([
      'corrected ida.berg Ida Berg → Ida Berg Holm (only an admin can change this account, so its details stay)',
    ]);
    expect(await found('name,ID number,class\nVic Tim,s9999,9b')).toEqual(['new vic.tim2']);
  });

  it('are not logged as corrected where the organiser may not change the account', async () => {
    await (await course()).take('name,email,class\nIda Berg Holm,ida@secret.example,9b');
    expect((await admin.get('/admin/audit-log')).text).not.toContain('Ida Berg Holm');
  });

  it.each([
    ['ID number', 'Vic Tim', 's7001', (n) => `x${n}`],
    ['ID number', 'Somebody Else', 's7001', (n) => `x${n}`],
    ['username', 'Vic Tim', 's7001', (n) => `x${n}`],
    ['email', 'Vic Tim', 'vic@secret.example', (n) => `x${n}@secret.example`],
    ['email', 'Somebody Else', 'vic@secret.example', (n) => `x${n}@secret.example`],
  ])('cannot be picked out of many rows: the %s of %s', async (column, name, right, make) => {
    const seen = async (guess) => {
      const rows = await (await course()).found(guessing(column, name, wrong(200, make).with(150, guess)));
      return rows.join('\n').replaceAll(guess, 'GUESS');
    };
    expect(await seen(right)).toBe(await seen(make(999)));
  });

  it('cannot be tried one preview after another, nor by a second organiser, until the next day', async () => {
    const { slug, found } = await course();
    const second = await admin.newContestant('second');
    await olga.api('PUT', `/contests/${slug}/staff/second`, { role: 'organiser' });
    const tried = (id, by) => found(`name,ID number,class\nWes Low,${id},9b`, by);
    for (const id of wrong(10, (n) => `x${n}`)) await tried(id);
    const unsure = ['conflict  This may be Wes Low (9b, wes.low).'];
    expect([await tried('s7002'), await tried('s7002', second), await tried('x99')]).toEqual([unsure, unsure, unsure]);
    expect(await tried('s7002', admin)).toEqual(['same wes.low']);
    site.advance(25 * 60 * MINUTE);
    expect(await tried('s7002')).toEqual(['same wes.low']);
  });
});

describe('an account that the organiser may not alter', () => {
  it('keeps its own id, and is found again by the one that the roster gave', async () => {
    await admin.newContestant('signed', { name: 'Sig Nedon' });
    app.db.run(
      "INSERT INTO identities SELECT 'https://provider.example', 'sub', id FROM users WHERE username = 'signed'",
    );
    const { take, found } = await course();
    await take('username,name,id\nsigned,Sig Nedon,m55');
    expect(app.db.column("SELECT roster_id FROM users WHERE username = 'signed'")).toEqual(['']);
    expect(await found('name,ID number\nSig Nedon,m55')).toEqual(['same signed']);
  });

  it('gets nothing back if it is erased while passwords are hashed', async () => {
    await admin.newContestant('gone', { name: 'Gon Ersby' });
    const pupils = Array.from({ length: 30 }, (_, n) => `pupil${n},Pupil ${n},,,a long password`);
    const { slug, confirm } = await course();
    const id = await confirm(
      ['username,name,id,email,password', 'gone,Gon Ersby,m77,gone@own.example,', ...pupils].join('\n'),
    );
    const batch = batchById(app, contestNamed(app, slug), id);
    await admin.api('DELETE', '/users/gone');
    await expect.poll(() => batch.state, { timeout: 30_000 }).not.toBe('working');
    expect(app.db.exists("SELECT 1 FROM roster_identifiers WHERE roster_id = 'm77'")).toBe(false);
  });

  it("has a roster's id and address in its own data, and among its mentions", async () => {
    const kim = await admin.newContestant('kim', { name: 'Kim Park' });
    const { slug, take } = await course();
    await take('username,name,id,email\nkim,Kim Park,m4711,kp@own.example');
    const { rosters } = JSON.parse((await unzipped((await kim.get('/account/data.zip')).bytes))['account.json']);
    expect.soft(rosters).toEqual([{ contest: slug, rosterId: 'm4711', email: 'kp@own.example', loginId: '' }]);
    await olga.api('POST', `/contests/${slug}/messages`, { text: 'Will m4711 write from kp@own.example?' });
    const { mentions } = (await admin.api('GET', '/users/kim/mentions')).body;
    expect(mentions.map(({ match }) => match).sort()).toEqual(['kp@own.example', 'm4711']);
  });
});

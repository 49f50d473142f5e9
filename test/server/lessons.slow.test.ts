import { describe, expect, it } from 'vitest';
import { roomAddresses } from '../../server/base/addresses.ts';
import { Client, PASSWORD } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';

const site = await judgeForFile();
const { admin, app } = site;
const count = (table) => app.db.number(`SELECT count(*) FROM ${table}`);

async function startLesson(fields = {}) {
  const reply = await admin.post('/admin/new-lesson', { name: 'Lesson', problems: 'pizza-party', ...fields });
  const page = reply.headers.get('location');
  const slug = page.split('/')[3];
  return { slug, page, code: app.db.column('SELECT join_code FROM contests WHERE slug = ?', slug)[0] };
}

/** A pupil on a device of their own. `username` is whose account they got. */
async function join({ code }, name, password = PASSWORD, as = 'new') {
  const pupil = new Client(site.url);
  const { status, text, headers } = await pupil.post('/join', { code, name, password, as });
  pupil.cookie = headers.get('set-cookie')?.split(';')[0];
  const last = 'SELECT username FROM tokens JOIN users ON users.id = user_id ORDER BY tokens.id DESC LIMIT 1';
  const username = status === 303 ? app.db.column(last)[0] : null;
  return Object.assign(pupil, { status, text, username, landing: headers.get('location') });
}

const comeBack = (lesson, name, password) => join(lesson, name, password, 'returning');

describe('joining a lesson', () => {
  it('takes 30 pupils at once from one address, while registration is closed, each with an input of their own', async () => {
    await admin.api('PUT', '/registration', { open: false });
    expect((await site.stranger.get('/register')).text).toContain('Registration is closed');
    const lesson = await startLesson();
    const names = Array.from({ length: 30 }, (_, index) => `${['王小明', 'مريم', 'Zoë'][index % 3]} ${index}`);
    const pupils = await Promise.all(names.map((name) => join({ code: ` ${lesson.code.toUpperCase()}` }, name)));
    expect(pupils.map(({ landing }) => landing)).toEqual(names.map(() => `/contests/${lesson.slug}`));
    const address = `/contests/${lesson.slug}/problems/pizza-party/tests/large/input`;
    const inputOf = async (pupil) => {
      const { status, text } = await pupil.get(address);
      return status === 503 ? inputOf(pupil) : text;
    };
    expect(new Set(await Promise.all(pupils.map(inputOf))).size).toBe(30);

    await admin.submit(`${lesson.slug}/pizza-party`, { sample: '0' });
    expect((await admin.scoreboard(lesson.slug)).map(({ name }) => name).sort()).toEqual(names.sort());
    expect((await admin.get(lesson.page)).text).toContain('Joined: 30');
    expect((await pupils[0].get(lesson.page)).status).toBe(403);
  });

  it('never gives a second pupil of one name the first one’s account, even with the same password', async () => {
    const lesson = await startLesson();
    const both = await Promise.all([join(lesson, 'José'), join(lesson, ' JOSE\u0301 ')]);
    expect(both.map(({ status }) => status).sort()).toEqual([303, 409]);
    expect(both.find(({ status }) => status === 409).text).toContain('add your family name');
    expect((await join(lesson, 'José B')).username).toBe('jose.b');
  });

  it('keeps namesakes of two classes apart, and gives nobody a second account by mistake', async () => {
    const [first, second, third] = [await startLesson(), await startLesson(), await startLesson()];
    const { username } = await join(first, 'Ana');
    expect((await join(second, 'Ana')).text).toContain('has an account from an earlier lesson');
    const other = await join(second, 'Ana', 'another password');
    expect((await comeBack(third, 'Ana')).username).toBe(username);

    const sql =
      'UPDATE users SET password_digest = (SELECT password_digest FROM users WHERE username = ?) WHERE username = ?';
    app.db.transaction(() => app.db.run(sql, username, other.username));
    expect((await comeBack(await startLesson(), 'Ana')).status).toBe(401);
    expect((await comeBack(second, 'Ana')).username).toBe(other.username);
  });

  it('takes a group’s code, and stays open while a quiz has its library problem', async () => {
    const lesson = await startLesson({ problems: 'egg-boxes' });
    const { code } = (await admin.api('POST', `/contests/${lesson.slug}/groups`, { name: '7A' })).body;
    const pupil = await join({ code }, 'Grouped');
    expect((await admin.api('GET', `/contests/${lesson.slug}/scoreboard?group=7A`)).body.total).toBe(1);
    await site.newContest('quiz', ['egg-boxes'], { end: new Date(app.clock() + 60 * MINUTE).toISOString() });
    expect((await pupil.get(`/contests/${lesson.slug}/problems/egg-boxes`)).status).toBe(200);
  });

  it('lets a pupil come back another day, to this lesson or the next, and never makes an account for a typing mistake', async () => {
    const lesson = await startLesson();
    const { username } = await join(lesson, 'Łucja Wójcik');
    site.advance(24 * 60 * MINUTE);
    const accounts = count('users');
    expect((await comeBack(lesson, 'łucja  wojcik')).username).toBe(username);
    expect((await comeBack(lesson, 'Łucja Wójcik', 'a wrong password')).status).toBe(401);
    expect((await comeBack(lesson, 'Nobody')).status).toBe(401);
    const next = await startLesson();
    const back = await comeBack(next, 'Łucja Wójcik');
    expect([back.username, (await back.get(`/contests/${next.slug}/problems/pizza-party`)).status]).toEqual([
      username,
      200,
    ]);

    const third = await startLesson();
    await back.post('/join', { code: third.code, as: 'signed-in' });
    expect((await admin.scoreboard(third.slug)).map((row) => row.username)).toEqual([username]);
    const { password } = (await admin.api('POST', `/users/${username}/password`)).body;
    expect((await comeBack(third, 'Łucja Wójcik', password)).username).toBe(username);
    expect(count('users')).toBe(accounts);
  });

  it('finds a slip’s account however the name is typed, and lets nobody else take it', async () => {
    const lesson = await startLesson({ pasted: 'Ola Nowak\r\nअनन्या शर्मा\r\n' });
    const slipsAddress = async () => /href="([^"]*)\/slips"/.exec((await admin.get(lesson.page)).text)?.[1];
    await expect.poll(slipsAddress).toBeDefined();
    const [, ola] = (await admin.get(`${await slipsAddress()}/passwords.csv`)).text.split('\n');
    expect((await join(lesson, 'Ola Nowak')).status).toBe(409);
    expect((await join(lesson, 'Olka', ola.split('"').at(-2))).username).toBe('ola.nowak');
    const logged = JSON.stringify([app.db.all('SELECT * FROM audit_log'), app.db.all('SELECT * FROM audit_quotes')]);
    expect(logged).toSatisfy((text) => text.includes('started a lesson') && !text.includes('Nowak'));

    const again = await startLesson({ pasted: 'Ola Nowak' });
    expect(again.page).toContain('/rosters/');
  });

  it('takes nobody new once the teacher says so, and still lets its pupils back in', async () => {
    const lesson = await startLesson();
    await join(lesson, 'Early');
    await admin.post(lesson.page, { entry: 'roster' });
    const accounts = count('users');
    expect([(await join(lesson, 'Late')).status, (await comeBack(lesson, 'Early')).status]).toEqual([403, 303]);
    expect([(await comeBack(lesson, 'José B')).status, count('users')]).toEqual([403, accounts]);
    await admin.post(lesson.page, { entry: 'code' });
    expect((await join(lesson, 'Late')).status).toBe(303);
  });

  it('makes no account with the code of an ordinary contest, and limits guesses', async () => {
    await site.newContest('coded', [], { entry: 'code' });
    const [code] = app.db.column("SELECT join_code FROM contests WHERE slug = 'coded'");
    expect((await join({ code }, 'Stranger')).status).toBe(400);
    const guesses = await Promise.all(Array.from({ length: 310 }, (_, index) => join({ code: `x${index}` }, 'X')));
    expect(new Set(guesses.map(({ status }) => status))).toEqual(new Set([400, 429]));
  });
});

describe('starting a lesson', () => {
  it.each([
    [{}, 'Tick at least one problem'],
    [{ problems: '../lib' }, 'has no problem called'],
    [{ problems: 'egg-boxes', pasted: 'x'.repeat(20_001) }, 'at most 20,000 characters'],
  ])('leaves nothing behind when it is refused: %#', async (fields, remedy) => {
    const before = [count('contests'), count('problems')];
    expect((await admin.post('/admin/new-lesson', { name: 'Lesson', ...fields })).text).toContain(remedy);
    expect([count('contests'), count('problems')]).toEqual(before);
  });

  it('shows an address that pupils can reach, or else says what to do', async () => {
    const { page, slug } = await startLesson();
    const shown = async () => (await admin.get(page)).text;
    expect(await shown()).toSatisfy((text) => text.includes('npm run lan') && !text.includes('join-address'));
    expect((await admin.get(`/admin/contests/${slug}`)).text).not.toContain('solver is public');
    // Only the setting changes. The judge goes on listening on this computer alone.
    app.settings.host = '0.0.0.0';
    const [room] = roomAddresses();
    expect(await shown()).toContain(room ? `http://${room}:${site.port}/join` : 'is on no network');
  });
});

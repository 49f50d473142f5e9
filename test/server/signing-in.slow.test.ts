import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, it } from 'vitest';
import { storePassword } from '../../server/domain/accounts/manage.ts';
import { digestPassword } from '../../server/domain/accounts/passwords.ts';
import { Client, multipart, PASSWORD } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { watch } from '../support/stream.ts';

const site = await judgeForFile();
const { admin, stranger, app, url } = site;
const WRONG_SLIP = 'aaaa-bbbb-cccc';

const idOf = (username) => app.db.number('SELECT id FROM users WHERE username = ?', username);
const tokensOf = (username) => app.db.number('SELECT count(*) FROM tokens WHERE user_id = ?', idOf(username));
const reset = async (username) => (await admin.api('POST', `/users/${username}/password`)).body.password;
const signIn = async (username, password) => (await stranger.api('POST', '/tokens', { username, password })).status;
/** Once this is answered, the server has taken up whatever was sent before. */
const roundTrip = () => stranger.get('/healthz');

let serial = 0;
const newcomer = () => admin.newContestant(`pupil${++serial}`);

/** Sends a form's headers, and resolves once the server has taken them up. */
async function begin(path, headers = {}) {
  const sent = request(url + path, {
    method: 'POST',
    agent: false,
    headers: { origin: url, 'content-type': 'application/x-www-form-urlencoded', expect: '100-continue', ...headers },
  });
  const reply = new Promise((resolve) => sent.on('response', (response) => resolve(response.resume())));
  await once(
    sent.on('error', () => {}),
    'continue',
  );
  return { reply, finish: (fields) => sent.end(`${new URLSearchParams(fields)}`), hangUp: () => sent.destroy() };
}

/** Sends many forms at once. `answered` counts the replies so far. */
async function flood(path, count, fieldsOf) {
  const forms = await Promise.all(Array.from({ length: count }, () => begin(path)));
  const state = { answered: 0, forms };
  forms.forEach(({ reply, finish }, index) => {
    finish(fieldsOf(index));
    reply.then(() => state.answered++);
  });
  await roundTrip();
  return state;
}

describe('a flood', () => {
  it("of wrong passwords for a slip's account is refused at once, and holds up neither its owner nor the room", async () => {
    const { username } = await newcomer();
    const neighbour = await newcomer();
    const slip = await reset(username);
    const guesses = await flood('/sign-in', 100, () => ({ username, password: WRONG_SLIP }));
    // Throttled, they would take a second each.
    await expect.poll(() => guesses.answered).toBe(100);
    expect([await signIn(username, slip), await signIn(neighbour.username, PASSWORD)]).toEqual([201, 201]);
  });

  it('of passwords shaped like a slip is throttled for an account whose password was chosen', async () => {
    const { username } = await newcomer();
    const { forms } = await flood('/sign-in', 22, () => ({ username, password: WRONG_SLIP }));
    expect(
      await Promise.any(forms.map(async ({ reply }) => (await reply).statusCode === 429 || Promise.reject())),
    ).toBe(true);
    for (const { hangUp } of forms) hangUp();
  });

  it.each([
    ['registrations', '/register', () => (index) => ({ username: `many${index}`, name: 'M', password: PASSWORD })],
    ["sign-ins with one's own slip", '/sign-in', (own) => () => own],
  ])('of %s takes turns with a real slip', async (_what, path, fieldsFor) => {
    const pupil = await newcomer();
    const rival = await newcomer();
    const slip = await reset(pupil.username);
    const state = await flood(path, 60, fieldsFor({ username: rival.username, password: await reset(rival.username) }));
    expect(await signIn(pupil.username, slip)).toBe(201);
    expect(state.answered).toBeLessThan(40);
    for (const { hangUp } of state.forms) hangUp();
  });

  it('is not hashed once its client has hung up', async () => {
    const { forms } = await flood('/register', 60, (n) => ({ username: `gone${n}`, name: 'G', password: PASSWORD }));
    for (const { hangUp } of forms) hangUp();
    expect((await stranger.post('/register', { username: 'last', name: 'L', password: PASSWORD })).status).toBe(303);
    expect(app.db.number("SELECT count(*) FROM users WHERE username LIKE 'gone%'")).toBeLessThan(40);
  });
});

it('a slip whose digest has no tag still signs in', async () => {
  const { username } = await newcomer();
  storePassword(app, idOf(username), await digestPassword('abcd-efgh-jkmn'));
  expect([await signIn(username, WRONG_SLIP), await signIn(username, 'abcd-efgh-jkmn')]).toEqual([401, 201]);
});

describe('a request under way', () => {
  /** Runs `change` while the request waits for its hash, behind others of the same account. */
  async function whileHashing({ username, cookie }, path, fields, change) {
    const form = await begin(path, { cookie });
    await flood('/sign-in', 8, () => ({ username, password: 'a wrong guess' }));
    form.finish(fields);
    await roundTrip();
    await change();
    return form.reply;
  }

  it.each([
    ['signs nobody in', '/sign-in', { password: PASSWORD }],
    ['changes no password', '/account/password', { current: PASSWORD, password: 'the thief’s own' }],
  ])('%s after a reset', async (_what, path, fields) => {
    const pupil = await newcomer();
    const { username } = pupil;
    const digest = await digestPassword('given by the admin');
    await whileHashing(pupil, path, { username, ...fields }, () => storePassword(app, idOf(username), digest));
    expect(tokensOf(username)).toBe(0);
    expect(await signIn(username, 'given by the admin')).toBe(201);
  });

  it('signs nobody in after the account is disabled', async () => {
    const pupil = await newcomer();
    const { username } = pupil;
    const disable = () => admin.api('PATCH', `/users/${username}`, { disabled: true });
    expect((await whileHashing(pupil, '/sign-in', { username, password: PASSWORD }, disable)).statusCode).toBe(403);
  });

  it('makes no token if its body arrives after a reset', async () => {
    const { username, cookie } = await newcomer();
    const form = await begin('/account/tokens', { cookie });
    await reset(username);
    form.finish({ label: 'for ever' });
    expect([(await form.reply).headers.location, tokensOf(username)]).toEqual(['/sign-in?next=%2Faccount', 0]);
  });
});

describe('an open page', async () => {
  const LIVE = '/contests/practice/live';
  const announce = (contest) => admin.api('POST', `/contests/${contest}/messages`, { text: 'A secret' });
  const ended = (events) => expect.poll(() => events.hasEnded, { timeout: 5000 }).toBe(true);

  it.each([
    ['a reset', ({ username }) => reset(username)],
    ['a change of password', (pupil) => pupil.post('/account/password', { current: PASSWORD, password: 'a new one' })],
    ['signing out', (pupil) => pupil.post('/sign-out')],
    ['disabling', ({ username }) => admin.api('PATCH', `/users/${username}`, { disabled: true })],
    ["another's sign-in", (pupil) => pupil.post('/sign-in', { username: 'last', password: PASSWORD })],
  ])('loses its stream on %s', async (_what, act) => {
    const pupil = await newcomer();
    const events = await watch(pupil, LIVE);
    await act(pupil);
    await ended(events);
  });

  it('keeps its stream when the same account signs out elsewhere', async () => {
    const pupil = await newcomer();
    const events = await watch(pupil, LIVE);
    await (await Client.signedIn(url, pupil.username, PASSWORD)).post('/sign-out');
    await announce('practice');
    await expect.poll(() => events).toEqual([{ name: 'message', data: 'A secret' }]);
  });

  it.each([
    ['a reset by the command', ({ username }) => storePassword(app, idOf(username), '$none')],
    ['its sign-in has expired', () => site.advance(31 * 24 * 60 * MINUTE)],
    ['entry is closed to it', (_pupil, slug) => admin.api('PATCH', `/contests/${slug}`, { entry: 'roster' })],
  ])('gets no message after %s', async (_what, act) => {
    const pupil = await newcomer();
    const slug = `for-${pupil.username}`;
    await site.newContest(slug, ['triominos']);
    const events = await watch(pupil, `/contests/${slug}/live`);
    await act(pupil, slug);
    await announce(slug);
    site.clock.advanced = 0;
    await ended(events);
    expect(events).toEqual([]);
  });
});

describe('a form drawn for one account', async () => {
  const ada = await admin.newContestant('ada');
  const bob = await admin.newContestant('bob');
  const formsOn = async (client, path) =>
    [...(await client.get(path)).text.matchAll(/<form[^>]* method="post"[^>]*>/g)].map(([form]) => {
      const { pathname, search } = new URL(
        /action="([^"]*)"/.exec(form)?.[1].replaceAll('&amp;', '&') ?? '',
        url + path,
      );
      return pathname + search;
    });

  it.each(
    [
      [ada, '/contests/practice/problems/sahara'],
      [ada, '/contests/practice/messages'],
      [ada, '/account'],
      [admin, '/admin/new-contest?format=icpc'],
    ].map(([client, path]) => [path, client]),
  )("is refused with another's cookie, all over %s", async (path, client) => {
    const actions = await formsOn(client, path);
    expect(actions.length).toBeGreaterThan(1);
    for (const action of actions) {
      const { status, text } = await bob.post(action, { text: 'Why?' });
      expect([status, text]).toEqual([409, expect.stringContaining('now signed in as bob')]);
    }
  });

  it('is refused before its upload is read, and taken from its owner', async () => {
    const action = (await formsOn(ada, '/contests/practice/problems/sahara')).at(-1);
    const { reply, hangUp } = await begin(action, {
      cookie: bob.cookie,
      'content-type': 'multipart/form-data; boundary=x',
    });
    expect((await reply).statusCode).toBe(409);
    hangUp();
    expect((await ada.post(action, multipart({ small: ['1. FREE\n', 'small.out'] }))).status).toBe(303);
    expect(app.db.column('SELECT sender_id FROM submissions')).toEqual([idOf('ada')]);
  });
});

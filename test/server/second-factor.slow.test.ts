import { describe, expect, it } from 'vitest';
import { routes } from '../../server/web/routes.ts';
import { ADMIN_PASSWORD, Client, PASSWORD } from '../support/client.ts';
import { runCommand } from '../support/command.ts';
import { formsIn } from '../support/forms.ts';
import { judgeForFile, MINUTE, scratchFolder } from '../support/judge.ts';
import { cookieIn, enrol } from '../support/second-factor.ts';

const site = await judgeForFile();
const { admin, stranger } = site;

async function setter(username) {
  const client = await admin.newContestant(username);
  await admin.api('PATCH', `/users/${username}`, { role: 'setter' });
  return client;
}

const tokenFor = (username, otp, password = PASSWORD) => stranger.api('POST', '/tokens', { username, password, otp });
const ccsStatus = async (username, secret) =>
  (await fetch(`${site.url}/ccs`, { headers: { authorization: `Basic ${btoa(`${username}:${secret}`)}` } })).status;

async function halfSignedIn(username) {
  const browser = new Client(site.url);
  const reply = await browser.post('/sign-in', { username, password: PASSWORD });
  expect(cookieIn(reply)).toBeUndefined();
  browser.cookie = cookieIn(reply, 'linejudge_half_sign_in');
  return browser;
}

describe('a second factor', () => {
  it('ends the sessions and tokens from before it, and is then needed for a token', async () => {
    const ada = await setter('ada');
    const before = await Client.signedIn(site.url, 'ada', PASSWORD);
    const { nextCode } = await enrol(site, ada);
    expect([(await before.api('GET', '/problems')).status, (await before.get('/account')).status]).toEqual([401, 303]);
    expect((await tokenFor('ada')).body.error.code).toBe('otp-required');
    const code = nextCode();
    expect((await tokenFor('ada', code, 'wrong')).status).toBe(401);
    const replies = await Promise.all([tokenFor('ada', code), tokenFor('ada', `${code.slice(0, 3)} ${code.slice(3)}`)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 401]);
    expect([await ccsStatus('ada', PASSWORD), await ccsStatus('ada', ada.token)]).toEqual([401, 200]);
  });

  it('does not count until a right code and the password are given', async () => {
    const bo = await setter('bo');
    await bo.post('/account/second-factor/begin');
    expect((await bo.post('/account/second-factor/enrol', { otp: '12345', current: PASSWORD })).status).toBe(401);
    expect((await bo.post('/account/second-factor/enrol', { otp: '123456', current: 'wrong' })).status).toBe(400);
    expect((await tokenFor('bo')).status).toBe(201);
  });

  it('has a secret that no other session could note beforehand, and no token stands in for a session', async () => {
    const owner = await setter('owner');
    const intruder = await Client.signedIn(site.url, 'owner', PASSWORD);
    const secrets = [];
    for (const client of [intruder, owner, intruder]) {
      if (secrets.length < 2) await client.post('/account/second-factor/begin');
      secrets.push(/id="secret"[^>]*>(\w+)/.exec((await client.get('/account/second-factor')).text)?.[1]);
    }
    expect([secrets[0] === secrets[1], secrets[2]]).toEqual([false, undefined]);
    intruder.cookie = `linejudge_sign_in=${intruder.token}`;
    expect((await intruder.get('/account')).status).toBe(303);
  });

  it('stops guessing, and lets each recovery code in once', async () => {
    const { nextCode, recoveryCodes } = await enrol(site, await setter('cy'));
    const browser = await halfSignedIn('cy');
    expect((await browser.get('/admin/problems')).status).toBe(303);
    for (let guess = 0; guess < 10; guess++) await browser.post('/sign-in/code', { otp: `guess${guess}` });
    expect((await tokenFor('cy', nextCode())).status).toBe(429);
    expect(cookieIn(await browser.post('/sign-in/code', { otp: recoveryCodes[0].toUpperCase() }))).toBeDefined();
    site.advance(15 * MINUTE);
    expect([(await tokenFor('cy', recoveryCodes[0])).status, (await tokenFor('cy', nextCode())).status]).toEqual([
      401, 201,
    ]);
  });

  it('is of no use to a sign-in whose password has been reset meanwhile', async () => {
    const { nextCode } = await enrol(site, await setter('di'));
    const browser = await halfSignedIn('di');
    const { password } = (await admin.api('POST', '/users/di/password')).body;
    expect(cookieIn(await browser.post('/sign-in/code', { otp: nextCode() }))).toBeUndefined();
    expect((await tokenFor('di', undefined, password)).status).toBe(401);
  });

  it('is asked for by the command, and cleared by resetting the password there', async () => {
    const { nextCode } = await enrol(site, await setter('ed'));
    const home = scratchFolder();
    const env = { HOME: home, XDG_CONFIG_HOME: home, LINEJUDGE_DATA: site.data };
    const { stdout } = await runCommand(['login', site.url], { env, input: `ed\n${PASSWORD}\n${nextCode()}\n` });
    expect(stdout).toContain('Logged in');
    const [, password] = /password (\S+)\n.*cleared/.exec((await runCommand(['reset-password', 'ed'], { env })).stdout);
    expect((await tokenFor('ed', undefined, password)).status).toBe(201);
  });

  it('when required, keeps staff without one from every route but those for enrolling', async () => {
    const [flo, gil, pupil] = [
      await setter('flo'),
      await admin.newContestant('gil'),
      await admin.newContestant('pupil'),
    ];
    expect((await admin.post('/admin/site/second-factors', { required: 'true' })).status).toBe(409);
    await enrol(site, admin, ADMIN_PASSWORD);
    await admin.post('/admin/site/second-factors', { required: 'true' });
    expect([(await flo.api('GET', '/problems')).status, (await tokenFor('flo')).status]).toEqual([401, 403]);
    expect((await pupil.api('GET', '/submissions')).status).toBe(200);

    await site.newContest('helped', ['triominos']);
    await admin.api('PUT', '/contests/helped/staff/pupil', { role: 'assistant' });
    expect((await pupil.submit('practice/sahara', { small: 'x' })).status).toBe('judged');
    for (const path of ['/contests/helped/gradebook.csv', '/gradebook.csv?contest=helped'])
      expect((await pupil.api('GET', path)).status).toBe(403);

    await admin.api('PATCH', '/users/gil', { role: 'admin' });
    const open = [];
    for (const { method, path } of routes.api.filter(
      ({ access, path }) => access !== 'worker' && path !== '/tokens/current',
    )) {
      const headers = { authorization: `Bearer ${gil.token}` };
      const reply = await fetch(`${site.url}/api/v1${path}`, { method: method.toUpperCase(), headers });
      if ((await reply.json()).error?.code !== 'second-factor-required') open.push(path);
    }
    for (const { path } of routes.pages.filter(({ method }) => method === 'get'))
      if ((await gil.get(path)).headers.get('location') !== '/account/second-factor') open.push(path);
    expect(open.sort()).toEqual([
      '/account/second-factor',
      '/language',
      // These are an LMS's, and give no right of staff to the browser's account.
      ...['/lti/frames/:frame', '/lti/keys', '/lti/launches/:ticket', '/lti/login', '/lti/register'],
      '/privacy',
      '/site/accent.css',
      '/site/logo',
      '/terms',
    ]);
    expect([await ccsStatus('gil', PASSWORD), await ccsStatus('gil', gil.token)]).toEqual([401, 403]);
    await enrol(site, gil);
    expect((await gil.api('GET', '/problems')).status).toBe(200);
  });
});

it("an account sees and ends its own sessions, and nobody else's", async () => {
  const [hal, ivy] = [await admin.newContestant('hal'), await admin.newContestant('ivy')];
  const phone = new Client(site.url);
  const headers = {
    origin: site.url,
    'user-agent': 'Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0',
  };
  phone.cookie = cookieIn(await phone.post('/sign-in', { username: 'hal', password: PASSWORD }, headers));
  const { text } = await hal.get('/account');
  expect(text).toContain('Firefox, Android');
  const { fields } = formsIn(text).find(({ id }) => id === 'sessions');
  await ivy.post('/account/sessions/end', fields);
  expect((await phone.get('/account')).status).toBe(200);
  await hal.post('/account/sessions/end', fields);
  expect([(await phone.get('/account')).status, (await hal.get('/account')).status]).toEqual([303, 200]);
});

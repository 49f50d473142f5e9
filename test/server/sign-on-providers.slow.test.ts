import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readSettings } from '../../server/base/settings.ts';
import { userOfToken } from '../../server/domain/accounts/tokens.ts';
import { Client, multipart } from '../support/client.ts';
import { runCommand, until } from '../support/command.ts';
import { openJudge, scratchFolder } from '../support/judge.ts';
import { CLIENT, startStandIn } from '../support/stand-in-provider.ts';

const GOOGLE = 'https://accounts.google.com';
const ROSTER = `id,username,name,email
1,pia,Pia Alder,pia@school.example
2,quin,Quin Birch,quin@gmail.com
3,rae,Rae Cedar,home@school.example
4,sam,Sam Dogwood,home@school.example`;
const PIA = { sub: 'p', email: 'pia@school.example', name: 'Pia Alder' };
const VERIFIED = { ...PIA, email_verified: true };

const settingsFor = (issuer, more = {}) => ({
  LINEJUDGE_URL: 'https://judge.example',
  LINEJUDGE_OIDC_ISSUER: issuer,
  LINEJUDGE_OIDC_CLIENT_ID: CLIENT.id,
  LINEJUDGE_OIDC_CLIENT_SECRET: CLIENT.secret,
  ...more,
});

async function standIn(habits) {
  const provider = await startStandIn(habits);
  onTestFinished(provider.stop);
  return provider;
}

/** What is meant for the origin that the stand-in claims goes to the stand-in, and nothing leaves loopback. */
function reroute({ url, habits }) {
  const realFetch = fetch;
  vi.stubGlobal('fetch', (address, options) => {
    const rerouted = new URL(`${address}`.replace(habits.origin, url));
    if (rerouted.hostname !== '127.0.0.1') throw new Error(`${rerouted} is not on loopback.`);
    return realFetch(rerouted, options);
  });
  onTestFinished(() => vi.unstubAllGlobals());
}

/** A judge with a roster, behind a provider with these habits. `env` may depend on the provider. */
async function judgeWith(habits = {}, env = {}) {
  const provider = await standIn(habits);
  if (habits.origin) reroute(provider);
  const site = await openJudge(settingsFor(provider.issuer, typeof env === 'function' ? env(provider) : env));
  onTestFinished(() => site.stop());
  const { admin, app } = site;
  const warnings = vi.spyOn(app.log, 'warn').mockImplementation(() => {});
  await site.newContest('term', ['sahara'], { entry: 'roster' });
  const { body } = await admin.api('POST', '/contests/term/rosters', multipart({ roster: [ROSTER, 'r.csv'] }));
  await admin.api('POST', `/contests/term/rosters/${body.id}/confirm`);
  await until('the roster is entered', async () => (await admin.scoreboard('term')).length === 4);

  /** Gives the account that the browser ends up in, or the page that refuses it. */
  async function signOn(claims, reply = (query) => query) {
    const browser = new Client(site.url);
    const keepCookie = ({ headers }, name) => {
      browser.cookie = headers
        .getSetCookie()
        .find((cookie) => cookie.startsWith(name))
        ?.split(';')[0];
    };
    const begun = await browser.get('/sign-in/sso?here=1');
    if (begun.status !== 303) return begun;
    keepCookie(begun, 'linejudge_sign_on');
    const query = reply(provider.approve(begun.headers.get('location'), claims));
    const finished = await browser.get(`/sign-in/sso/callback?${query}`);
    if (finished.status !== 303) return finished;
    keepCookie(finished, 'linejudge_sign_in');
    return { browser, username: userOfToken(app, browser.cookie.split('=')[1]).username };
  }
  const accounts = () => app.db.number('SELECT count(*) FROM users');
  const before = accounts();
  return {
    ...site,
    provider,
    signOn,
    newAccounts: () => accounts() - before,
    logged: () => JSON.stringify(warnings.mock.calls),
  };
}

const refusal = (status, words) => ({ status, text: expect.stringContaining(words) });

describe("the client's secret", () => {
  it('goes in the body to a provider that does not decode Basic credentials', async () => {
    const { signOn, provider } = await judgeWith({ decodesBasic: false });
    expect((await signOn(VERIFIED)).username).toBe('pia');
    expect(provider.methodsTried).toEqual(['client_secret_post']);
  });

  it('goes as Basic credentials to one that lists no way', async () => {
    const { signOn, provider } = await judgeWith({ offers: undefined, allows: ['client_secret_basic'] });
    expect((await signOn(VERIFIED)).username).toBe('pia');
    expect(provider.methodsTried).toEqual(['client_secret_basic']);
  });

  it('goes the other way, from then on, where this client is allowed only that', async () => {
    const { signOn, provider } = await judgeWith({ allows: ['client_secret_basic'] });
    for (const _ of [1, 2]) expect((await signOn(VERIFIED)).username).toBe('pia');
    expect(provider.methodsTried).toEqual(['client_secret_post', 'client_secret_basic', 'client_secret_basic']);
  });

  it("is not logged when it is wrong, but the provider's error and the remedy are", async () => {
    const { signOn, logged } = await judgeWith({}, { LINEJUDGE_OIDC_CLIENT_SECRET: 'mistyped' });
    expect(await signOn(VERIFIED)).toMatchObject(refusal(503, 'not set up correctly'));
    expect(logged()).toMatch(/invalid_client: The client was not found.*LINEJUDGE_OIDC_CLIENT_SECRET/);
    expect(logged()).not.toContain('mistyped');
  });
});

it('logs why the provider turned somebody away, within a limit', async () => {
  const { signOn, logged } = await judgeWith();
  const reply = (query) =>
    `state=${query.get('state')}&error=access_denied&error_description=Not+assigned${'.'.repeat(5000)}`;
  expect(await signOn(VERIFIED, reply)).toMatchObject(refusal(403, 'did not sign you in'));
  expect(logged()).toContain('access_denied: Not assigned');
  expect(logged().length).toBeLessThan(700);
});

describe("a roster's address", () => {
  it.each([{ email_verified: 'true' }, { xms_edov: true }, { xms_edov: '1' }])('counts with %o', async (claims) => {
    expect((await (await judgeWith()).signOn({ ...PIA, ...claims })).username).toBe('pia');
  });

  it('that is not verified is refused with the cause and remedy, and makes no second account', async () => {
    const { signOn, newAccounts, logged } = await judgeWith();
    for (const claims of [
      PIA,
      { ...PIA, email: 'PIA@school.example', email_verified: false },
      { ...PIA, email_verified: 'false', xms_edov: false },
      { sub: 'p', preferred_username: PIA.email },
      { sub: 'p', upn: PIA.email, email: 'alias@school.example', email_verified: true },
    ])
      expect(await signOn(claims)).toMatchObject(refusal(403, 'has not verified that it is yours'));
    expect(newAccounts()).toBe(0);
    expect(logged()).toContain('LINEJUDGE_OIDC_TRUST_EMAIL');
    expect(logged()).not.toContain(PIA.email);
    expect((await signOn({ sub: 'n', email: 'newcomer@school.example' })).username).toBe('newcomer');
  });

  it("is not verified by userinfo's word for another", async () => {
    const { signOn } = await judgeWith({ userinfo: { email: 'own@else.example', email_verified: true } });
    expect(await signOn(PIA)).toMatchObject(refusal(403, 'has not verified'));
  });

  it('need not be verified where the id claim finds the account', async () => {
    const { signOn } = await judgeWith({}, { LINEJUDGE_OIDC_ID_CLAIM: 'student' });
    expect((await signOn({ ...PIA, student: '1' })).username).toBe('pia');
  });

  it('at an allowed domain has its remedy logged too', async () => {
    const { signOn, logged } = await judgeWith({}, { LINEJUDGE_OIDC_DOMAINS: 'school.example' });
    expect(await signOn(PIA)).toMatchObject(refusal(403, 'verified address at'));
    expect(logged()).toContain('LINEJUDGE_OIDC_TRUST_EMAIL');
  });

  it('counts where the operator trusts the issuer, though a name to sign in with does not', async () => {
    const env = { LINEJUDGE_OIDC_TRUST_EMAIL: 'true', LINEJUDGE_OIDC_DOMAINS: 'school.example,gmail.com' };
    const { signOn } = await judgeWith({}, env);
    expect((await signOn({ sub: 'q', preferred_username: 'quin@gmail.com' })).status).toBe(403);
    expect((await signOn(PIA)).username).toBe('pia');
    expect((await signOn({ sub: 'q', email: 'quin@gmail.com', email_verified: false })).username).toBe('quin');
  });

  it('is not verified by a flag that came without it', async () => {
    const { signOn } = await judgeWith({ userinfo: { email: PIA.email, email_verified: false } });
    expect(await signOn({ sub: 'x', email_verified: true })).toMatchObject(refusal(403, 'has not verified'));
  });

  it('is not taken for another that it resembles or begins with', async () => {
    const { signOn, admin } = await judgeWith({}, { LINEJUDGE_OIDC_DOMAINS: 'school.example' });
    await admin.post('/admin/accounts/pia', { name: 'Pia Alder', email: 'kim@school.example' });
    const withKelvinSign = { sub: 'x', email: '\u212aim@school.example', email_verified: true };
    expect((await signOn(withKelvinSign)).username).not.toBe('pia');
    const long = { sub: 'y', email: `${'@school.example'.padStart(320, 'a')}.other.example`, email_verified: true };
    expect(await signOn(long)).toMatchObject(refusal(403, 'Sign in with a verified address'));
  });

  const tenants = ['common', '9188040d-6c67-4c5b-b112-36a304b66dad'];
  const entra = tenants.map((tenant) => `https://login.microsoftonline.com/${tenant}/v2.0`);
  it.each([GOOGLE, ...entra])('cannot be trusted from %s', (issuer) => {
    const trusting = (address) => readSettings(settingsFor(address, { LINEJUDGE_OIDC_TRUST_EMAIL: 'true' }));
    expect(() => trusting(issuer)).toThrow('Anybody can have an account');
    expect(trusting('https://login.microsoftonline.com/a-tenant/v2.0').signOn.trustsEmail).toBe(true);
  });

  it('that two accounts share is refused until an admin says whose it is', async () => {
    const { signOn, admin, newAccounts } = await judgeWith();
    const rae = { sub: 'r', email: 'home@school.example', email_verified: true };
    expect(await signOn(rae)).toMatchObject(refusal(403, 'cannot tell which account'));
    await admin.post('/admin/accounts/sam', { name: 'Sam Dogwood', email: '' });
    expect((await signOn(rae)).username).toBe('rae');
    expect(newAccounts()).toBe(0);
  });

  it('counts from Google only with hd, or at Gmail', async () => {
    const { signOn } = await judgeWith({ origin: GOOGLE, decodesBasic: false });
    expect(await signOn(VERIFIED)).toMatchObject(refusal(403, 'has not verified'));
    expect((await signOn({ ...VERIFIED, hd: 'school.example' })).username).toBe('pia');
    expect((await signOn({ sub: 'q', email: 'quin@gmail.com', email_verified: true })).username).toBe('quin');
  });
});

describe('a userinfo endpoint that fails', () => {
  it.each([401, 500])('with %i is done without, unless the ID token has no address', async (userinfo) => {
    const { signOn, newAccounts, logged } = await judgeWith({ userinfo });
    expect((await signOn({ sub: 'p' })).status).toBe(503);
    expect(logged()).toMatch(new RegExp(`lacks email.*HTTP ${userinfo}`));
    expect((await signOn(VERIFIED)).username).toBe('pia');
    expect(newAccounts()).toBe(0);
  });

  it('is waited for while it is down and may hold the id, but not when it refuses', async () => {
    const { signOn, provider } = await judgeWith({ userinfo: 503 }, { LINEJUDGE_OIDC_ID_CLAIM: 'student' });
    expect(await signOn(VERIFIED)).toMatchObject(refusal(503, 'cannot be reached'));
    provider.habits.userinfo = 401;
    expect((await signOn(VERIFIED)).username).toBe('pia');
  });
});

describe('the issuer', () => {
  it.each([
    ['/app/', '/app'],
    ['/app', '/app/'],
  ])('%s may be set as %s', async (path, setAs) => {
    const { signOn } = await judgeWith({ path }, ({ url }) => ({ LINEJUDGE_OIDC_ISSUER: url + setAs }));
    expect((await signOn(VERIFIED)).username).toBe('pia');
  });

  it('may differ in no other way, and the log names both', async () => {
    const habits = { origin: 'https://other.example' };
    const { signOn, logged, provider } = await judgeWith(habits, ({ url }) => ({ LINEJUDGE_OIDC_ISSUER: url }));
    expect(await signOn(VERIFIED)).toMatchObject(refusal(503, 'not set up correctly'));
    expect(logged()).toContain(
      `calls itself https://other.example/. Check LINEJUDGE_OIDC_ISSUER, which is ${provider.url}`,
    );
  });
});

describe('untying', () => {
  it("lets somebody with a second account into their roster's, ends their sign-ins, and is audited", async () => {
    const { signOn, admin, provider } = await judgeWith();
    const second = await signOn({ sub: 'p', name: 'stray' });
    expect((await signOn(VERIFIED)).username).toBe('stray');
    const { identities } = (await admin.api('GET', '/users/stray/identities')).body;
    expect(identities).toEqual([{ issuer: provider.issuer, subject: 'p' }]);
    expect((await admin.api('DELETE', '/users/stray/identities')).status).toBe(204);
    expect((await second.browser.get('/account')).status).toBe(303);
    expect((await signOn(VERIFIED)).username).toBe('pia');
    expect((await admin.api('DELETE', '/users/stray/identities')).status).toBe(409);
    expect((await admin.get('/admin/audit-log')).text.match(/untied stray from single sign-on/g)).toHaveLength(1);
  });

  it("is refused for the admin's own account, which may have no password", async () => {
    const { signOn, admin } = await judgeWith();
    const { browser } = await signOn(VERIFIED);
    await admin.api('PATCH', '/users/pia', { role: 'admin' });
    expect(await browser.post('/admin/accounts/pia/untie')).toMatchObject(refusal(409, 'Ask another admin'));
  });
});

describe('doctor', () => {
  const doctor = async (env) => {
    const { code, stdout } = await runCommand(['doctor'], {
      env: { LINEJUDGE_DATA: scratchFolder(), LINEJUDGE_QUEUE: 'embedded', ...env },
    });
    return `${code} ${/.*Sign-on.*/.exec(stdout)}`;
  };

  it('tries the issuer and the client', async () => {
    const { issuer, habits, stop } = await standIn({ decodesBasic: false });
    expect(await doctor(settingsFor(issuer))).toMatch(/^0 ok .*https:\/\/judge.example\/sign-in\/sso\/callback/);
    const mistyped = settingsFor(issuer, { LINEJUDGE_OIDC_CLIENT_SECRET: 'mistyped' });
    expect(await doctor(mistyped)).toMatch(/^1 FAULT .*invalid_client.*LINEJUDGE_OIDC_CLIENT_SECRET/);
    expect(await doctor(settingsFor(`${issuer}/wrong`))).toMatch(/^1 FAULT .*HTTP 404.*LINEJUDGE_OIDC_ISSUER/);
    habits.claimsSupported = ['sub', 'email'];
    expect(await doctor(settingsFor(issuer))).toMatch(/^0 warning .*LINEJUDGE_OIDC_TRUST_EMAIL/);
    stop();
    expect(await doctor(settingsFor(issuer))).toMatch(/^1 FAULT .*ECONNREFUSED/);
  });
});

import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD, multipart } from '../support/client.ts';
import { until } from '../support/command.ts';
import { openJudge } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { startProvider } from '../support/provider.ts';
import { freePort } from '../support/redis.ts';

const verified = (email, more) => ({ email, email_verified: true, ...more });
const people = {
  ada: verified('Ada@school.example'),
  bo: verified('other@school.example', { student: 7 }),
  unverified: { email: 'cy@school.example', email_verified: false },
  outsider: verified('cy@notschool.example'),
  muddled: verified('cy@school.example', { student: 9 }),
  chief: verified('chief@school.example', { preferred_username: 'admin', name: 'Not the admin' }),
  twin: verified('ada@school.example', { preferred_username: 'twin' }),
};

describe.skipIf(lacks('Chromium'))('single sign-on', () => {
  let site;
  let provider;
  let browser;

  beforeAll(async () => {
    const port = await freePort();
    const address = `http://judge.test:${port}`;
    [provider, browser] = await Promise.all([
      startProvider(`${address}/sign-in/sso/callback`, people),
      launchBrowser(),
    ]);
    site = await openJudge({
      PORT: `${port}`,
      LINEJUDGE_URL: address,
      LINEJUDGE_OIDC_ISSUER: provider.issuer,
      LINEJUDGE_OIDC_CLIENT_ID: 'judge',
      LINEJUDGE_OIDC_CLIENT_SECRET: 'a secret',
      LINEJUDGE_OIDC_DOMAINS: 'school.example',
      LINEJUDGE_OIDC_ID_CLAIM: 'student',
      LINEJUDGE_PASSWORDS: 'staff',
    });
    const { admin } = site;
    await admin.api('PATCH', '/users/admin', { email: 'chief@school.example' });
    await site.newContest('term', ['sahara'], { entry: 'roster' });
    const rows = 'id,username,name,email\n6,ada,Ada,ada@school.example\n7,bo,Bo,\n8,cy,Cy,cy@school.example\n9,di,Di,';
    const { id } = (await admin.api('POST', '/contests/term/rosters', multipart({ roster: [rows, 'r.csv'] }))).body;
    await admin.api('POST', `/contests/term/rosters/${id}/confirm`);
    await until('the roster is entered', async () => (await admin.scoreboard('term')).length === 4);
  });
  afterAll(() => Promise.all([browser.close(), site.stop(), provider.stop()]));

  async function arrive(as) {
    const page = await visitor(browser, site.url);
    await page.goto('/account');
    await page.getByRole('link', { name: 'Use single sign-on' }).click();
    if (as) await page.getByRole('link', { name: as, exact: true }).click();
    await page.waitForURL(/judge\.test.*\/(account|sso)/);
    return page;
  }
  const accountOf = (subject) =>
    site.app.db.column('SELECT username FROM identities JOIN users ON id = user_id WHERE subject = ?', subject)[0];

  it("claims a roster's row by a verified address or the named claim, once, and never an admin's", async () => {
    for (const subject of ['ada', 'bo', 'chief', 'twin']) expect((await arrive(subject)).url()).toMatch(/\/account$/);
    expect(['ada', 'bo', 'chief', 'twin'].map(accountOf)).toEqual(['ada', 'bo', 'admin2', 'twin']);
    expect(site.app.db.column("SELECT password_digest FROM users WHERE username = 'ada'")).toEqual(['']);
    people.ada = verified('cy@school.example');
    expect(await (await arrive('ada')).getByRole('main').innerText()).toContain('ada');
  });

  it.each([
    ['unverified', 'verified address at school.example'],
    ['outsider', 'verified address at school.example'],
    ['muddled', 'different rows'],
    ['Cancel', 'did not sign you in'],
  ])('turns away %s', async (subject, why) => {
    expect(await (await arrive(subject)).getByRole('main').innerText()).toContain(why);
    expect(accountOf(subject)).toBeUndefined();
  });

  it('lets an admin untie the wrong account, after saying what follows', async () => {
    const twin = await arrive('twin');
    const page = await visitor(browser, site.url);
    await signIn(page, 'admin', ADMIN_PASSWORD);
    await page.goto('/admin/accounts/twin');
    await page.getByText('Single sign-on', { exact: true }).click();
    await page.getByRole('button', { name: 'Untie…' }).click();
    await page.getByText('signed out everywhere, and lose their tokens').waitFor();
    expect(accountOf('twin')).toBe('twin');
    await page.getByRole('button', { name: 'Untie the account' }).click();
    await page.getByText('The account is untied.').waitFor();
    expect((await twin.reload()).url()).toContain('/sign-in');
    people.twin = verified('other.twin@school.example', { student: 9 });
    await arrive('twin');
    expect(accountOf('twin')).toBe('di');
  });

  it('takes no reply that this browser did not ask for, and no password from a contestant', async () => {
    expect((await site.stranger.get('/sign-in/sso/callback?code=x&state=y')).status).toBe(400);
    const { password } = (await site.admin.api('POST', '/users/cy/password')).body;
    expect((await site.stranger.api('POST', '/tokens', { username: 'cy', password })).text).toMatch(/single sign-on/);
  });

  it("says when the provider is down, and the admin's password still works", async () => {
    provider.stop();
    site.advance(5000);
    const page = await arrive();
    expect(await page.getByRole('main').innerText()).toContain('cannot be reached');
    await signIn(page, 'admin', ADMIN_PASSWORD);
  });
});

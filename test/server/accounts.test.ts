import { describe, expect, it } from 'vitest';
import { Client, PASSWORD } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';

const site = await judgeForFile();
const { admin, stranger, app } = site;

describe('accounts', () => {
  it('stores Argon2id digests of passwords and only hashes of tokens', async () => {
    const ada = await admin.newContestant('ada');
    const stored = JSON.stringify([app.db.all('SELECT * FROM users'), app.db.all('SELECT * FROM tokens')]);
    expect(stored).toContain('$argon2id$v=19$m=19456,t=2,p=1$');
    for (const secret of [PASSWORD, ada.token, ada.cookie.split('=')[1]]) expect(stored).not.toContain(secret);
  });

  it('refuses a taken username in any case, beside its field, keeping what was typed', async () => {
    const page = await stranger.post('/register', { username: 'ADMIN', name: 'A "Name"', password: PASSWORD });
    expect(page.status).toBe(409);
    expect(page.text).toMatch(/id="username-error">The username ADMIN is taken/);
    expect(page.text).toContain('value="A &#34;Name&#34;"');
    expect(page.text).not.toContain(PASSWORD);
  });

  it('reports every fault of a request at once', async () => {
    const { status, body } = await admin.api('POST', '/users', { username: 'a b', password: 'short' });
    expect(status).toBe(400);
    expect(body.error.message).toMatch(/username: Use .* password: Use at least 8 .* name: This is required/);
  });

  it('gives no token for a wrong password', async () => {
    const { status, body } = await stranger.api('POST', '/tokens', { username: 'admin', password: 'guess' });
    expect([status, body.error.code]).toEqual([401, 'wrong-credentials']);
  });

  it('ends a sign-in on signing out, and after thirty days', async () => {
    const bo = await admin.newContestant('bo');
    const cy = await admin.newContestant('cy');
    const page = '/contests/practice/submissions';
    await bo.post('/sign-out');
    expect([(await bo.get(page)).status, (await cy.get(page)).status]).toEqual([303, 200]);
    site.advance(31 * 24 * 60 * MINUTE);
    expect((await cy.get(page)).status).toBe(303);
    site.advance(-31 * 24 * 60 * MINUTE);
  });

  it.each(['//evil.example', '/\\evil.example', 'https://evil.example'])(
    'does not go on to %s after signing in',
    async (next) => {
      const reply = await stranger.post(`/sign-in?next=${encodeURIComponent(next)}`, {
        username: 'ada',
        password: PASSWORD,
      });
      expect(reply.headers.get('location')).toBe('/');
    },
  );
});

describe('protection', () => {
  it('sets an HttpOnly SameSite cookie, and nothing that needs TLS', async () => {
    const { headers } = await stranger.post('/sign-in', { username: 'ada', password: PASSWORD });
    expect(headers.get('set-cookie')).toMatch(/; HttpOnly; SameSite=Lax$/);
    expect(headers.get('strict-transport-security')).toBeNull();
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none';script-src 'self';style-src 'self';/);
    expect(headers.get('content-security-policy')).not.toMatch(/unsafe|upgrade/);
  });

  it.each([
    [{}],
    [{ origin: 'http://evil.example' }],
    [{ origin: 'null' }],
    [{ origin: 'http://127.0.0.1:1' }],
    [{ origin: site.url, 'sec-fetch-site': 'same-site' }],
  ])('refuses a form sent with %j', async (headers) => {
    expect((await admin.post('/admin/problems/sahara/tests/small/remove', {}, headers)).status).toBe(403);
    expect(Object.keys(await admin.tests('sahara'))).toContain('small');
  });

  it('never takes a cookie for the API', async () => {
    for (const path of ['/api/v1/problems/sahara/tests', '/API/v1/problems/sahara/tests']) {
      expect((await admin.get(path)).status).toBe(401);
    }
  });

  it('answers malformed requests with a clear error', async () => {
    const broken = await fetch(`${site.url}/api/v1/tokens`, { method: 'POST', body: '{"username":' });
    expect([broken.status, (await broken.json()).error.message]).toEqual([
      400,
      expect.stringContaining('not valid JSON'),
    ]);
    const huge = await new Client(site.url).api('POST', '/tokens', { username: 'x'.repeat(100_000) });
    expect([huge.status, huge.body.error.message]).toEqual([413, expect.stringContaining('64 KiB')]);
    const headers = { 'content-type': 'application/json; charset=utf-7' };
    const utf7 = await fetch(`${site.url}/api/v1/tokens`, { method: 'POST', headers, body: '{}' });
    expect([utf7.status, (await utf7.json()).error.message]).toEqual([415, 'Send JSON in UTF-8.']);
    expect((await stranger.get('/contests/%zz')).status).toBe(400);
    expect((await stranger.api('GET', '/nothing')).body.error.code).toBe('not-found');
  });
});

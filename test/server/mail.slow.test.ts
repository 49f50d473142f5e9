import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readSettings } from '../../server/base/settings.ts';
import { contestNamed } from '../../server/domain/contests/contests.ts';
import { batchesIn } from '../../server/domain/rosters/batches.ts';
import { Client, multipart, PASSWORD } from '../support/client.ts';
import { until } from '../support/command.ts';
import { judgeForFile, MINUTE, openJudge } from '../support/judge.ts';
import { allSent, mailServer, SITE } from '../support/mail.ts';
import { rosterContest } from '../support/rosters.ts';
import { cookieIn, enrol } from '../support/second-factor.ts';

const smtp = await mailServer();
const site = await judgeForFile({ ...smtp.env, LINEJUDGE_BEHIND_PROXY: 'true' });
const { admin, app, stranger } = site;
await admin.api('PATCH', '/site', { name: 'Code Club', contact: 'help@example.org' });
const olga = await admin.newContestant('olga');

const ask = (email, headers = {}) =>
  fetch(`${site.url}/api/v1/password-resets`, { method: 'POST', body: JSON.stringify({ email }), headers });
const signsIn = async (username, password) =>
  (await stranger.api('POST', '/tokens', { username, password })).status === 201;
const mailsTo = async (address) => {
  await allSent(site);
  return smtp.received.filter(({ recipients }) => recipients.includes(address));
};

async function linkFor(address) {
  await ask(address);
  return (await smtp.take(address)).path;
}

async function register(username, email, headers = {}) {
  const client = new Client(site.url, username);
  const fields = { username, name: username, password: PASSWORD, email };
  client.cookie = cookieIn(await client.post('/register', fields, { origin: site.url, ...headers }));
  return client;
}

describe('a forgotten password', () => {
  it('is replaced once by a link, which a scanner does not use up and the database does not hold', async () => {
    const ada = await admin.newContestant('ada', { email: 'Ada@Example.org' });
    await ask(' ADA@example.org', { 'x-forwarded-host': 'evil.example' });
    const { path, text, subject, from, replyTo } = await smtp.take('ada@example.org');
    expect([subject, from.text, replyTo.text]).toEqual([
      'A new password for Code Club',
      '"Code Club" <judge@example.org>',
      'help@example.org',
    ]);
    expect(text).toContain(`\n${SITE}/set-password/`);
    for (const file of ['linejudge.sqlite', 'linejudge.sqlite-wal'])
      expect(readFileSync(join(site.data, file)).includes(path.split('/')[2])).toBe(false);

    expect([(await stranger.get(path)).status, (await stranger.get(path)).status]).toEqual([200, 200]);
    expect((await stranger.post(path, { password: 'short' })).status).toBe(400);
    const replies = await Promise.all(
      ['first-password', 'other-password'].map((password) => stranger.post(path, { password })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([303, 410]);
    expect(await signsIn('ada', replies[0].status === 303 ? 'first-password' : 'other-password')).toBe(true);
    expect((await ada.api('GET', '/submissions')).status).toBe(401);
  });

  it('gets the same reply for any address, and mail only to a known one', async () => {
    await admin.newContestant('bo', { email: 'bo@example.org' });
    const outcomes = [];
    for (const email of ['bo@example.org', 'nobody@example.org']) {
      const [api, page] = [await ask(email), await stranger.post('/forgot-password', { email })];
      outcomes.push([api.status, await api.text(), page.status, cookieIn(page, 'linejudge_notice')]);
    }
    expect(outcomes[0]).toEqual(outcomes[1]);
    expect([(await mailsTo('bo@example.org')).length, await mailsTo('nobody@example.org')]).toEqual([2, []]);
  });

  it.each([
    ['an hour', () => site.advance(61 * MINUTE)],
    ['a new password', (name) => admin.api('POST', `/users/${name}/password`)],
    ['disabling', (name) => admin.api('PATCH', `/users/${name}`, { disabled: true })],
    ['another address', (name) => admin.post(`/admin/accounts/${name}`, { name, email: 'other@example.org' })],
    ['erasing', (name) => admin.api('DELETE', `/users/${name}`)],
  ])('has a link that ends with %s', async (what, end) => {
    const name = what.replaceAll(' ', '-');
    await admin.newContestant(name, { email: `${name}@example.org` });
    const path = await linkFor(`${name}@example.org`);
    await end(name);
    expect((await stranger.post(path, { password: 'a-new-password' })).status).toBe(410);
  });

  it('neither clears nor skips a second factor', async () => {
    const { nextCode } = await enrol(site, await admin.newContestant('tess', { email: 'tess@example.org' }));
    const browser = new Client(site.url);
    const reply = await browser.post(await linkFor('tess@example.org'), { password: 'a-new-password' });
    expect([reply.headers.get('location'), cookieIn(reply)]).toEqual(['/sign-in/code?', undefined]);
    expect(await signsIn('tess', 'a-new-password')).toBe(false);
    browser.cookie = cookieIn(reply, 'linejudge_half_sign_in');
    expect(cookieIn(await browser.post('/sign-in/code', { otp: nextCode() }))).toBeDefined();
  });

  it("gives a parent's address a link for each child, in the language that asked", async () => {
    for (const name of ['twin1', 'twin2']) await admin.newContestant(name, { email: 'parent@example.org' });
    await ask('parent@example.org', { 'accept-language': 'de' });
    const { paths, text, headers } = await smtp.take('parent@example.org');
    expect([paths.length, headers.get('content-language')]).toEqual([2, 'de']);
    expect(text).toMatch(/Passwort.*twin1.*twin2/s);
  });

  it('is limited by address and by client, and still gets 202', async () => {
    await admin.newContestant('flooded', { email: 'flooded@example.org' });
    await admin.newContestant('last', { email: 'last@example.org' });
    for (let client = 0; client < 6; client++)
      await ask('flooded@example.org', { 'x-forwarded-for': `192.0.2.${client}` });
    for (let n = 1; n <= 50; n++) await ask(`n${n}@example.org`, { 'x-forwarded-for': `2001:db8:1:2:0:0:0:${n}` });
    expect((await ask('last@example.org', { 'x-forwarded-for': '2001:db8:1:2::ff' })).status).toBe(202);
    expect([(await mailsTo('flooded@example.org')).length, await mailsTo('last@example.org')]).toEqual([3, []]);
  });

  it.each(['a@example.org, b@example.org', 'a@example.org\r\nBcc: b@example.org', 'A <a@example.org>', 'a'])(
    'refuses %j as an address',
    async (email) => expect((await ask(email)).status).toBe(400),
  );
});

describe('an address that somebody typed', () => {
  it('counts for nothing until it is confirmed', async () => {
    const cy = await register('cy', 'cy@example.org');
    const { path } = await smtp.take('cy@example.org');
    await stranger.get(path);
    await ask('cy@example.org');
    expect(await mailsTo('cy@example.org')).toEqual([]);
    const { preview } = await rosterContest(site);
    const matchOf = async () => (await preview('name,email\ncy,cy@example.org')).rows[0].match;
    expect(await matchOf()).not.toBe('same');
    expect((await stranger.post(path.replace('confirm-address', 'set-password'), { password: PASSWORD })).status).toBe(
      410,
    );

    expect([(await cy.post(path)).status, (await cy.post(path)).status]).toEqual([303, 410]);
    expect(await matchOf()).toBe('same');
    expect(await linkFor('cy@example.org')).toMatch(/^\/set-password/);
    expect((await cy.get('/account')).text).toContain('a link goes to <bdi>cy@example.org');
  });

  it("wins a stranger no place on a roster if its owner confirms it, and goes with an admin's reset", async () => {
    await register('thief', 'victim@example.org');
    await stranger.post((await smtp.take('victim@example.org')).path);
    const { preview } = await rosterContest(site);
    expect((await preview('name,email\nthief,victim@example.org')).rows[0].match).not.toBe('same');

    const held = await register('held', 'holder@example.org');
    await held.post((await smtp.take('holder@example.org')).path);
    await admin.api('POST', '/users/held/password');
    await ask('holder@example.org');
    expect(await mailsTo('holder@example.org')).toEqual([]);
  });

  it('takes the password to change, and leaves the old one in force until then', async () => {
    const di = await admin.newContestant('di', { email: 'di@example.org' });
    expect((await di.post('/account/address', { email: 'thief@example.org', current: 'wrong' })).status).toBe(400);
    for (const email of ['typo@example.org', 'new@example.org']) {
      await di.post('/account/address', { email, current: PASSWORD });
      await allSent(site);
    }
    const oldLink = await linkFor('di@example.org');
    expect((await stranger.post((await smtp.take('typo@example.org')).path)).status).toBe(410);
    await stranger.post((await smtp.take('new@example.org')).path);
    expect((await stranger.get(oldLink)).text).toContain('<a href="/forgot-password">Ask for a new one');
    expect(await linkFor('new@example.org')).toBeDefined();
    expect(await mailsTo('thief@example.org')).toEqual([]);
  });
});

describe("a roster's address", () => {
  async function invited(name, who = olga) {
    const { slug, take } = await rosterContest(site, { who });
    await take(`name,username,email\n${name},${name},${name}@example.org\nNo address,${name}-less,`);
    const reply = await who.api('POST', `/contests/${slug}/invitations`, { language: 'fr' });
    expect(reply.body).toEqual({ invited: 1, withoutAddress: 1, heldBack: 0 });
    return { slug, ...(await smtp.take(`${name}@example.org`)) };
  }

  it('gets an invitation in place of a slip', async () => {
    const { slug, path, subject, headers } = await invited('eve');
    await olga.post(`/admin/contests/${slug}/new-passwords`);
    await until('the slips', () => batchesIn(app, contestNamed(app, slug)).every(({ state }) => state === 'done'));
    expect([subject.includes(slug), headers.get('content-language')]).toEqual([true, 'fr']);
    expect(cookieIn(await stranger.post(path, { password: 'my-own-password' }))).toBeDefined();
    expect(await signsIn('eve', 'my-own-password')).toBe(true);
    expect((await olga.api('POST', `/contests/${slug}/invitations`, {})).status).toBe(409);
  });

  it.each([
    [
      'is made an admin',
      (name) => admin.post(`/admin/accounts/${name}`, { name, email: `${name}@example.org`, admin: 'on' }),
    ],
    ['enters another contest', (name) => site.newContest('elsewhere', [], { contestants: [name] })],
    ['loses its organiser', (_, slug) => admin.api('DELETE', `/contests/${slug}/staff/olga`)],
  ])('from an organiser is of no use once the account %s', async (what, change) => {
    const name = what.replaceAll(' ', '-');
    const { slug, path } = await invited(name);
    await change(name, slug);
    expect((await stranger.post(path, { password: 'taken-over' })).status).toBe(410);
    await ask(`${name}@example.org`);
    expect(await mailsTo(`${name}@example.org`)).toEqual([]);
  });

  it('from an admin holds wherever the account goes', async () => {
    const { path } = await invited('flo', admin);
    await site.newContest('further', [], { contestants: ['flo'] });
    expect((await stranger.post(path, { password: 'my-own-password' })).status).toBe(303);
  });
});

describe("a mail's look", () => {
  it("has the site's logo, readable colour and direction, and keeps its texts as text", async () => {
    const club = await openJudge(smtp.env);
    await club.admin.api('PATCH', '/site', { name: 'A <b> club', colour: '#fd0', contact: '"Room" <4>' });
    await club.admin.post('/admin/site/logo', multipart({ picture: ['GIF89a', 'logo.gif'] }));
    await club.admin.newContestant('nur', { email: 'nur@example.org' });
    const body = JSON.stringify({ email: 'nur@example.org' });
    await fetch(`${club.url}/api/v1/password-resets`, { method: 'POST', body, headers: { 'accept-language': 'ar' } });
    const { html, path } = await smtp.take('nur@example.org');
    expect(html).toContain(`<a href="${SITE}${path}"`);
    for (const part of ['dir="rtl"', 'A &lt;b&gt; club', '&quot;Room&quot; &lt;4&gt;']) expect(html).toContain(part);
    const [, accent] = /--accent:(#\w+)/.exec((await club.stranger.get('/site/accent.css')).text);
    expect(html).toContain(`color:${accent}`);
    const [, logo] = /<img src="([^"]+)/.exec(html);
    expect((await club.stranger.get(logo.replace(SITE, ''))).text).toBe('GIF89a');
    await club.stop();
  });
});

describe('mail that cannot be sent', () => {
  it('shows on the overview, and is sent after a restart once the server is back', async () => {
    const first = await openJudge(smtp.env);
    await smtp.stop();
    await first.admin.post('/admin/site/trial-mail', { email: 'trial@example.org' });
    await until('the failure', async () => (await first.admin.get('/admin')).text.includes('ECONNREFUSED'));
    await first.stop();
    await smtp.start();
    const second = await openJudge({ ...smtp.env, LINEJUDGE_DATA: first.data });
    expect((await smtp.take('trial@example.org')).text).toContain(SITE);
    await allSent(second);
    expect((await second.admin.get('/admin')).text).not.toContain('mail-failed');
    await second.stop();
  });

  it('is tried again if the server says later, and given up if it says never', async () => {
    const tried = (tries) => until('a try', () => app.db.get('SELECT * FROM mail WHERE tries = ?', tries));
    smtp.refusal = Object.assign(new Error('Try later'), { responseCode: 451 });
    await admin.post('/admin/site/trial-mail', { email: 'full@example.org' });
    await tried(1);
    smtp.refusal = Object.assign(new Error('No <b>such</b> user'), { responseCode: 550 });
    site.advance(MINUTE);
    expect(await tried(2)).toMatchObject({ next_try_at: null });
    expect((await admin.get('/admin/site')).text).toMatch(/No &lt;b&gt;such.*Given up/);
    smtp.refusal = null;
    await admin.post('/admin/site/failed-mail', { action: 'retry' });
    expect((await smtp.take('full@example.org')).subject).toBe('A trial mail from Code Club');
  });
});

describe('the settings', () => {
  it("give a problem's commands the operator's address", async () => {
    await site.newContest('addressed', ['sahara']);
    const { text } = await olga.get('/contests/addressed/problems/sahara');
    expect([text.includes(`${SITE}/api/v1/`), text.includes(site.url)]).toEqual([true, false]);
  });

  const urlFor = (url) => readSettings({ ...smtp.env, LINEJUDGE_SMTP_URL: url }).mail.url;

  it('insist on TLS across a network', () => {
    expect(urlFor('smtp://u:p@mail.example.org:587')).toBe('smtp://u:p@mail.example.org:587?requireTLS=true');
    expect(urlFor('smtp://relay?requireTLS=false')).toBe('smtp://relay?requireTLS=false');
  });

  it('name what is wrong, but no password', () => {
    expect(() => readSettings({ ...smtp.env, LINEJUDGE_URL: '' })).toThrow('Set all three');
    expect(() => urlFor('smtp://user:sec/ret@mail.example.org')).toThrow(/^(?!.*sec\/ret).*%2F/);
  });
});

import { UnsecuredJWT } from 'jose';
import { describe, expect, it, vi } from 'vitest';
import { multipart, PASSWORD } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { JarClient, LTI, newKey, standInLms } from '../support/lms.ts';
import { rosterContest } from '../support/rosters.ts';

const site = await judgeForFile();
const { admin, app, stranger } = site;
const [lms, otherSchool] = [await standInLms(site, 'canvas'), await standInLms(site, 'canvas')];
for (const one of [lms, otherSchool]) await admin.api('POST', '/platforms', one.details());
await site.newContest('week', ['sahara'], { entry: 'roster' });
await admin.api('POST', '/contests/week/lms-courses', lms.course());
const link = lms.addLink({ contest: 'week', problem: 'sahara' });
const warnings = vi.spyOn(app.log, 'warn').mockImplementation(() => {});

async function signIn(browser, username, next = '') {
  site.advance(1);
  await browser.post('/sign-in', { username, password: PASSWORD });
  return next ? browser.get(next) : browser;
}

describe('a launch', () => {
  it('puts a student on the problem, signed in and entered, and finds them again', async () => {
    const { browser, to } = await lms.launch({ sub: 'a', name: 'Ada Byron', email: 'ada@example.org' }, link);
    expect([to, (await browser.get(to)).status]).toEqual(['/contests/week/problems/sahara', 200]);
    expect([await browser.whoAmI(), await (await lms.launch({ sub: 'a' }, link)).browser.whoAmI()]).toEqual([
      'ada.byron',
      'ada.byron',
    ]);
    expect(await (await lms.launch({ sub: 'nameless' }, link, { browser })).browser.whoAmI()).toBe('contestant');
  });

  it('from another school with the same issuer is another person, and needs its own tie', async () => {
    const theirs = otherSchool.addLink({ contest: 'week' });
    expect((await otherSchool.launch({ sub: 'a', name: 'Ada Byron' }, theirs)).reply.status).toBe(403);
    await admin.api('POST', '/contests/week/lms-courses', otherSchool.course());
    expect(await (await otherSchool.launch({ sub: 'a', name: 'Ada Byron' }, theirs)).browser.whoAmI()).toBe(
      'ada.byron2',
    );
  });

  it.each([
    ['is unsigned', (claims) => new UnsecuredJWT(claims).encode(), /alg|JWS/],
    [
      'has a forged signature',
      async (claims) => lms.sign(claims, { ...(await newKey()), jwk: lms.key.jwk }),
      /signature/,
    ],
    ['has expired', (claims) => ({ ...claims, exp: claims.iat - 10 }), /exp/],
    ['is for another tool', (claims) => ({ ...claims, aud: 'other' }), /aud/],
    [
      'is for another tool too',
      (claims) => ({ ...claims, aud: [claims.aud, 'other'], azp: 'other' }),
      /another client/,
    ],
    ['has another issuer', (claims) => ({ ...claims, iss: 'https://other.example' }), /iss/],
    ['has another nonce', (claims) => ({ ...claims, nonce: 'old' }), /nonce/],
    ['has another deployment', (claims) => ({ ...claims, [`${LTI}/deployment_id`]: '8' }), /deployment/],
    ['has no subject', (claims) => ({ ...claims, sub: undefined }), /sub/],
    ['comes from an untied course', (claims) => ({ ...claims, [`${LTI}/context`]: { id: 'other' } }), /not tied/],
    ['names an untied contest', (claims) => ({ ...claims, [`${LTI}/custom`]: { contest: 'practice' } }), /not tied/],
  ])('that %s is refused, with the cause in the log', async (_, alter, cause) => {
    const { browser, reply } = await lms.launch({ sub: 'a' }, link, { alter });
    expect([reply.status, await browser.whoAmI()]).toEqual([403, null]);
    expect(warnings.mock.lastCall[0].reason).toMatch(cause);
  });

  it('cannot be replayed, nor finished in another browser', async () => {
    const victim = new JarClient(site.url);
    const browser = new JarClient(site.url);
    browser.get = (path) => victim.get(path);
    const { posted, reply } = await lms.launch({ sub: 'a' }, link, { browser });
    expect([reply.status, await victim.whoAmI()]).toEqual([403, null]);
    expect((await stranger.post('/lti/launch', posted)).status).toBe(403);
    expect(warnings.mock.lastCall[0].reason).toContain('replay');
  });

  it('enters a removed student again, leaves a hidden one hidden, and refuses a disabled one', async () => {
    const click = async () => (await lms.launch({ sub: 'g', name: 'Gus' }, link)).reply.status;
    const isRanked = async () => (await admin.scoreboard('week')).some(({ username }) => username === 'gus');
    await click();
    await admin.api('DELETE', '/contests/week/contestants/gus');
    expect([await isRanked(), await click(), await isRanked()]).toEqual([false, 303, true]);
    await admin.api('PUT', '/contests/week/contestants/gus', { hidden: true });
    expect([await click(), await isRanked()]).toEqual([303, false]);
    await admin.api('PATCH', '/users/gus', { disabled: true });
    expect(await click()).toBe(403);
  });

  it("works after the platform's key has changed", async () => {
    lms.key = await newKey();
    expect((await lms.launch({ sub: 'a' }, link)).reply.status).toBe(303);
  });

  it('may be framed only as far as its button', async () => {
    const framed = await stranger.post('/lti/login', lms.loginFields({ sub: 'a' }, link), {
      'sec-fetch-dest': 'iframe',
    });
    expect(framed.text).toContain('target="_blank"');
    const policies = [framed, await stranger.get('/')].map(({ headers }) => headers.get('content-security-policy'));
    expect(policies.map((policy) => policy.includes("frame-ancestors 'none'"))).toEqual([false, true]);
  });
});

describe('an account that is here already', async () => {
  const { slug, take } = await rosterContest(site);
  await take(
    `name,username,email,password\n${['bo', 'cy', 'di', 'flo'].map((name) => `${name},${name},${name}@example.org,${PASSWORD}`).join('\n')}`,
  );
  await admin.api('POST', `/contests/${slug}/lms-courses`, lms.course());
  const toClass = lms.addLink({ contest: slug });

  it('is claimed if it is in this contest alone, and only once', async () => {
    expect(await (await lms.launch({ sub: 'b', email: 'Bo@example.org' }, toClass)).browser.whoAmI()).toBe('bo');
    expect(
      await (await lms.launch({ sub: 'thief', name: 'Thief', email: 'bo@example.org' }, toClass)).browser.whoAmI(),
    ).toBe('thief');
  });

  it("is not claimed by an address that an organiser's roster gave it, nor again once it is untied", async () => {
    const mallory = await admin.newContestant('mallory');
    await admin.newContestant('victim');
    await admin.api('PUT', `/contests/${slug}/staff/mallory`, { role: 'organiser' });
    const path = `/contests/${slug}/rosters`;
    const roster = ['username,name,email\nvictim,victim,mallory@example.org', 'r.csv'];
    const { id } = (await mallory.api('POST', path, multipart({ roster }))).body;
    await mallory.api('POST', `${path}/${id}/confirm`, { choices: { 2: 'same' } });
    await expect.poll(async () => (await mallory.api('GET', `${path}/${id}`)).body.state).toBe('done');
    expect((await lms.launch({ sub: 'm', email: 'mallory@example.org' }, toClass)).to).toMatch(/^\/sign-in/);

    const impostor = { sub: 'i', email: 'flo@example.org' };
    expect(await (await lms.launch(impostor, toClass)).browser.whoAmI()).toBe('flo');
    await admin.api('DELETE', '/users/flo/identities');
    expect((await lms.launch(impostor, toClass)).to).toMatch(/^\/sign-in/);
  });

  it('is otherwise tied by its owner signing in once', async () => {
    await site.newContest('other', [], { contestants: ['cy'] });
    const person = { sub: 'c', email: 'cy@example.org' };
    const { browser, to, path } = await lms.launch(person, toClass);
    expect([to.split('?')[0], await browser.whoAmI()]).toEqual(['/sign-in', null]);
    expect((await signIn(browser, 'cy', path)).headers.get('location')).toBe(`/contests/${slug}`);
    expect(await (await lms.launch(person, toClass)).browser.whoAmI()).toBe('cy');
  });

  it('is not tied just because a shared browser was left signed in', async () => {
    const browser = await signIn(new JarClient(site.url), 'di');
    site.advance(MINUTE);
    const { reply, path } = await lms.launch({ sub: 'e', name: 'Ed' }, toClass, { browser });
    expect(reply.text).toContain('Is this your account?');
    await browser.post(path, { answer: 'not-mine' });
    expect(await browser.whoAmI()).toBe('ed');
  });

  it('is never signed in by a launch once it is staff', async () => {
    await admin.api('PATCH', '/users/bo', { role: 'setter' });
    const { browser, to } = await lms.launch({ sub: 'b' }, toClass);
    expect([to.split('?')[0], await browser.whoAmI()]).toEqual(['/sign-in', null]);
  });
});

it('choosing takes an organiser, who signs in only once and is not signed in by it', async () => {
  await Promise.all(['olga', 'plain'].map((name) => admin.newContestant(name)));
  await admin.api('PUT', '/contests/week/staff/olga', { role: 'organiser' });
  const teacher = { sub: 'teacher', course: 'course2' };
  const first = await lms.launch(teacher, null);
  expect((await signIn(first.browser, 'plain', first.path)).headers.get('location')).toMatch(/^\/sign-in/);
  await signIn(first.browser, 'olga', first.path);

  const { browser, reply, path } = await lms.launch(teacher, null);
  expect([reply.text.includes('Marked out of 1.'), await browser.whoAmI()]).toEqual([true, null]);
  expect((await browser.post(path, { contest: 'other' })).status).toBe(403);
  expect((await browser.post(path, { contest: 'week', problem: 'sahara' })).text).toContain('name="JWT"');
  expect((await lms.launch({ sub: 'f', course: 'course2' }, link)).reply.status).toBe(303);
  expect((await admin.get('/admin/audit-log')).text).toMatch(/olga.*tied a course/s);
});

it('no platform registers itself unasked, or twice by one address', async () => {
  const moodle = await standInLms(site, 'moodle');
  const query = `&openid_configuration=${moodle.url}/configuration&registration_token=`;
  const { pathname, search } = new URL((await admin.api('POST', '/platform-registrations')).body.url);
  const statuses = [];
  for (const tail of [
    `?token=guess${query}once`,
    `${search}${query}wrong`,
    `${search}${query}once`,
    `${search}${query}once`,
  ])
    statuses.push((await stranger.get(pathname + tail)).status);
  expect(statuses).toEqual([403, 502, 200, 403]);
  const second = new URL((await admin.api('POST', '/platform-registrations')).body.url);
  expect((await stranger.get(`${pathname}${second.search}${query}once`)).text).toContain('answered 401');
  expect((await admin.api('GET', '/platforms')).body.platforms.at(-1)).toMatchObject(moodle.details());
  expect(
    (await admin.api('POST', '/platforms', { ...moodle.details(), clientId: 'x', keysUrl: 'http://lms.example/' }))
      .status,
  ).toBe(400);
});

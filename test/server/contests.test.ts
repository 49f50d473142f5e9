import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, expect, it } from 'vitest';
import { Client, PASSWORD } from '../support/client.ts';
import { runCommand } from '../support/command.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { watch } from '../support/stream.ts';

const site = await judgeForFile();
const { admin, stranger, iso } = site;
const ada = await admin.newContestant('ada');
const bo = await admin.newContestant('bo', { affiliation: 'North' });
await makeProblem(site, 'pair', {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2', points: '3' } });
const SOLVE = { a: '1', b: '2' };
const code = async (reply) => (await reply).body.error?.code;

describe('before the start', () => {
  it('nothing of a problem is reachable, here or in practice, and the admin is told', async () => {
    const earlier = await ada.submit('practice/sahara', { small: 'x' });
    const { warnings } = await site.newContest('soon', ['sahara'], {
      start: iso(60),
      end: iso(120),
      contestants: ['ada'],
    });
    expect(warnings).toEqual(['The Great Sahara is closed in Practice until this contest is over.']);
    for (const contest of ['soon', 'practice']) {
      for (const part of ['', '/inputs.zip', '/tests/sample/input', '/tests/sample/answer', '/files/board.svg']) {
        expect((await ada.get(`/contests/${contest}/problems/sahara${part}`)).status).toBe(403);
      }
      expect((await ada.send(`${contest}/sahara`, { small: ['x', 'x'] })).status).toBe(403);
    }
    expect((await ada.get(`/submissions/${earlier.id}/outputs/small`)).status).toBe(403);
    const pages = [
      await ada.get('/contests/soon'),
      await ada.get('/contests/soon/scoreboard'),
      await ada.api('GET', '/contests/soon/scoreboard'),
    ];
    for (const { text } of pages) expect(text).not.toMatch(/sahara/i);
    expect(await code(ada.api('GET', '/contests/soon/problems/no-such'))).toBe('not-started');

    site.advance(61 * MINUTE);
    expect([(await ada.input('soon/sahara', 'small')).status, await code(bo.input('soon/sahara', 'small'))]).toEqual([
      200,
      'not-entered',
    ]);
    site.advance(60 * MINUTE);
    expect((await ada.input('practice/sahara', 'small')).status).toBe(200);
  });

  it('entry by code takes the code as people copy it', async () => {
    const { joinCode } = await site.newContest('coded', ['pair'], { entry: 'code' });
    expect(await code(ada.input('coded/pair', 'a'))).toBe('not-entered');
    expect((await ada.post('/contests/coded/join', { code: 'nope' })).text).toContain('That is not the join code');
    await ada.post('/contests/coded/join', { code: ` ${joinCode.toUpperCase().replace('-', ' ')}` });
    expect((await ada.input('coded/pair', 'a')).status).toBe(200);
    await admin.api('PATCH', '/contests/coded', { problems: [] });
  });

  it("reads the form in the contest's zone, and an empty start as now", async () => {
    const form = { name: 'Lesson', rule: 'icpc', timeZone: 'Europe/Warsaw', 'problem-pair': 'on', 'label-pair': 'X' };
    await admin.post('/admin/new-contest', { ...form, slug: 'now', start: '', end: '2099-07-01T12:00' });
    expect((await ada.api('GET', '/contests/now')).body).toMatchObject({
      phase: 'running',
      end: '2099-07-01T10:00:00.000Z',
      problems: [{ label: 'X' }],
    });
    expect((await ada.get('/contests/now')).text).toContain('12:00 CEST');
    await admin.api('PATCH', '/contests/now', { problems: [] });

    for (const [start, fault] of [
      ['2030-03-31T02:30', 'never occurs'],
      ['2030-10-27T02:30', 'occurs twice'],
    ]) {
      expect((await admin.post('/admin/new-contest', { ...form, slug: 'odd', start })).text).toContain(fault);
    }
  });

  it.each([
    [{ end: iso(-5000) }, /end must come after/],
    [{ freeze: iso(90_000) }, /freeze must lie between/],
    [{ start: 'tomorrow' }, /not a date and time/],
    [{ problems: ['nothing'] }, /no problem called nothing/],
    [{ contestants: ['nobody'] }, /no account called nobody/],
  ])('refuses %j and saves nothing', async (fields, message) => {
    await expect(site.newContest('faulty', ['pair'], fields)).rejects.toThrow(message);
    expect((await stranger.get('/contests/faulty')).status).toBe(404);
  });
});

describe('the end', () => {
  it('an upload that begins before the end and finishes after it does not count', async () => {
    await site.newContest('short', ['pair'], { end: iso(10) });
    const body = '--b\r\nContent-Disposition: form-data; name="a"; filename="x"\r\n\r\n1\r\n--b--\r\n';
    const socket = connect(site.port, '127.0.0.1');
    socket.write(
      `POST /api/v1/contests/short/problems/pair/submissions HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${ada.token}\r\n` +
        `Expect: 100-continue\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: ${body.length}\r\n\r\n${body.slice(0, -1)}`,
    );
    await once(socket, 'data');
    expect((await ada.send('short/pair', { b: ['2', 'x'] })).status).toBe(202);
    site.advance(10 * MINUTE);
    socket.write(body.slice(-1));
    expect(`${await once(socket, 'data')}`).toMatch(/^HTTP\/1.1 403.*contest-over/s);
    socket.destroy();
  });

  it('extra time is for one contestant, and results wait for it', async () => {
    await site.newContest('extra', ['pair'], { freeze: iso(5), end: iso(10), contestants: ['ada', 'bo'] });
    await admin.api('PUT', '/contests/extra/contestants/bo', { extraMinutes: 30 });
    site.advance(20 * MINUTE);
    expect(await code(ada.send('extra/pair', { a: ['1', 'x'] }))).toBe('contest-over');
    expect((await bo.submit('extra/pair', SOLVE)).verdict).toBe('accepted');
    for (const path of ['/admin/contests/extra/reveal', '/contests/extra/results.csv', '/contests/extra/event-feed']) {
      expect((await admin.get(path)).status).toBe(409);
    }
    expect((await admin.api('PATCH', '/contests/extra/results', { thawed: true })).status).toBe(409);
  });

  it('then come the thaw, the answers and unranked practice', async () => {
    site.advance(20 * MINUTE);
    expect((await stranger.scoreboard('extra')).map(({ solved }) => solved)).toEqual([0, 0]);
    expect((await ada.get('/contests/extra/problems/pair/tests/a/answer')).status).toBe(403);
    await admin.api('PATCH', '/contests/extra/results', {
      thawed: true,
      answersPublished: true,
      practiceAllowed: true,
    });
    expect((await ada.get('/contests/extra/problems/pair/tests/a/answer')).text).toBe('1\n');
    expect((await ada.submit('extra/pair', SOLVE)).verdict).toBe('accepted');
    expect(await stranger.scoreboard('extra')).toMatchObject([
      { username: 'bo', solved: 1, penalty: 20 },
      { username: 'ada', solved: 0 },
    ]);
  });

  it('extending it after the thaw freezes it again, and hides the answers', async () => {
    await admin.post('/admin/contests/extra/extend', { minutes: '60' });
    expect((await stranger.scoreboard('extra')).map(({ solved }) => solved)).toEqual([0, 0]);
    expect((await ada.get('/contests/extra/problems/pair/tests/a/answer')).status).toBe(403);
    expect((await ada.get('/contests/extra')).text).toContain('The contest now ends on');
  });
});

describe('during a contest', () => {
  it('points sums the best scores, breaks ties by time, and caps outputs', async () => {
    await site.newContest('points', ['pair'], { rule: 'points', outputsPerTestCase: 2 });
    await bo.submit('points/pair', { b: '2' });
    site.advance(1000);
    await ada.submit('points/pair', { a: 'no', b: '2' });
    await ada.submit('points/pair', { a: 'nor this', b: 'worse' });
    expect(await stranger.scoreboard('points')).toMatchObject([
      { rank: 1, username: 'bo', score: 3 },
      { rank: 2, username: 'ada', score: 3 },
    ]);
    expect((await bo.get('/contests/points/problems/pair')).text).toMatch(/2 outputs left.*1 output left/s);
    expect(await code(ada.send('points/pair', { a: ['1', 'x'] }))).toBe('no-outputs-left');
  });

  it('the scoreboard can be searched and filtered, keeps your own row, and leaves out the hidden', async () => {
    const names = async (client, query) =>
      [...(await client.get(`/contests/points/scoreboard?${query}`)).text.matchAll(/class="name"><bdi>(\w+)/g)].map(
        ([, name]) => name,
      );
    expect(await names(stranger, 'search=AD')).toEqual(['ada']);
    expect(await names(stranger, 'affiliation=North')).toEqual(['bo']);
    expect(await names(ada, 'page=2')).toEqual(['ada']);
    await admin.api('PUT', '/contests/points/contestants/bo', { hidden: true });
    expect(await stranger.scoreboard('points')).toMatchObject([{ rank: 1, username: 'ada' }]);
  });

  it('a reply reaches its asker, and an announcement everybody, live', async () => {
    const [adas, bos, strangers] = await Promise.all(
      [ada, bo, stranger].map((client) => watch(client, '/contests/points/live')),
    );
    await ada.post('/contests/points/messages', { text: 'Is <b> a tag?' });
    const [{ id }] = (await admin.api('GET', '/contests/points/questions')).body.questions;
    expect((await admin.get('/admin')).text).toContain('1 open question');
    await admin.api('POST', `/contests/points/questions/${id}/reply`, { text: 'Just for you' });
    await admin.api('POST', '/contests/points/messages', { text: 'For all' });
    const told = (events) => events.filter(({ name }) => name === 'message').map(({ data }) => data);
    await expect.poll(() => [adas, bos, strangers].map(told)).toEqual([['Just for you', 'For all'], ['For all'], []]);
    expect((await ada.get('/contests/points/messages')).text).toContain('Is &lt;b&gt; a tag?');
    expect((await bo.get('/contests/points/messages')).text).not.toContain('a tag?');
  });
});

describe('accounts', () => {
  const signsIn = async (username, password) => (await stranger.api('POST', '/tokens', { username, password })).status;

  it('a password change needs the present one, and ends other sign-ins and tokens', async () => {
    const cy = await admin.newContestant('cy');
    const elsewhere = await Client.signedIn(site.url, 'cy', PASSWORD);
    expect((await cy.post('/account/password', { current: 'guess', password: 'a new password' })).text).toContain(
      'id="current-error"',
    );
    await cy.post('/account/password', { current: PASSWORD, password: 'a new password' });
    expect([(await elsewhere.get('/account')).status, (await elsewhere.api('GET', '/submissions')).status]).toEqual([
      303, 401,
    ]);
    expect([await signsIn('cy', PASSWORD), await signsIn('cy', 'a new password')]).toEqual([401, 201]);
  });

  it('admins disable, promote, reset and close registration, but cannot lock themselves out', async () => {
    const di = await admin.newContestant('di');
    await admin.post('/admin/accounts/di', { name: 'Di', admin: 'on' });
    expect((await di.get('/admin')).status).toBe(200);
    await admin.api('PATCH', '/users/di', { disabled: true });
    expect([(await di.get('/admin')).status, await signsIn('di', PASSWORD)]).toEqual([303, 403]);
    expect((await admin.api('PATCH', '/users/admin', { role: 'contestant' })).status).toBe(409);
    expect(await signsIn('cy', (await admin.api('POST', '/users/cy/password')).body.password)).toBe(201);
    await admin.api('PUT', '/registration', { open: false });
    expect((await stranger.post('/register', { username: 'late', name: 'Late', password: PASSWORD })).status).toBe(403);
  });

  it('a command resets a lost admin password while the judge runs', async () => {
    const { stdout } = await runCommand(['reset-password'], { env: { LINEJUDGE_DATA: site.data } });
    expect(await signsIn('admin', /password (\S+)/.exec(stdout)[1])).toBe(201);
  });
});

import { describe, expect, it } from 'vitest';
import { checkData } from '../../server/base/storage/check-data.ts';
import { Client, multipart, PASSWORD } from '../support/client.ts';
import { confirmationIn, formOn, send, sendAndConfirm } from '../support/forms.ts';
import { judgeForFile, MINUTE, openJudge } from '../support/judge.ts';
import { makeGeneratedProblem, makeProblem, settledRejudge } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, app, iso, stranger } = site;
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));

async function played(slug, more = {}) {
  await makeProblem(site, slug, {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2' } });
  await site.newContest(slug, [slug], more);
  const home = `/admin/contests/${slug}`;
  return {
    home,
    where: `${slug}/${slug}`,
    told: async (who = ada) =>
      (await who.api('GET', `/contests/${slug}/messages`)).body.messages.map(({ text }) => text),
    row: async (who = stranger) => (await who.scoreboard(slug)).find(({ username }) => username === 'ada'),
    settings: async () => (await admin.api('GET', `/contests/${slug}`)).body,
    press: async (button, typed) => send(admin, await formOn(admin, home, `${home}/${button}`), typed),
  };
}

describe('taking things away', () => {
  it('deletes a contest with all that is its own, after saying what, and frees its short name', async () => {
    await makeGeneratedProblem(site, 'gone');
    await site.newContest('gone', ['gone'], { personalInputs: true });
    await admin.api('PUT', '/contests/gone/problems/gone/timing', { timed: true });
    await ada.api('POST', '/contests/gone/problems/gone/attempts');
    const { id } = await ada.submit('gone/gone', { n: `${2 * (await ada.input('gone/gone', 'n')).text}` });
    await admin.api('PUT', `/submissions/${id}/set-aside`, { reason: 'Late' });
    await ada.api('POST', '/contests/gone/questions', { text: 'Why?' });
    await ada.get('/contests/gone/messages');
    const asking = await send(admin, await formOn(admin, '/admin/contests/gone', '/admin/contests/gone/delete'));
    expect(asking.text).toContain('1 contestant, 1 submission and 2 messages');
    await send(admin, confirmationIn(asking));
    expect([
      (await ada.api('GET', `/submissions/${id}`)).status,
      (await stranger.get('/contests/gone')).status,
    ]).toEqual([404, 404]);
    expect(app.db.column('SELECT slug FROM contests')).toEqual(['practice']);
    expect(await checkData(site.data)).toMatchObject({ faults: [], lost: [] });
    await site.newContest('gone', []);
  });

  it('finishes a deletion that a stop cut short', async () => {
    const first = await openJudge();
    await first.admin.submit('practice/sahara', { small: 'x' });
    first.app.db.connection.exec("UPDATE contests SET deleted = 1, slug = '~1'; DELETE FROM contest_problems");
    await first.stop();
    const second = await openJudge({ LINEJUDGE_DATA: first.data });
    await expect.poll(() => second.app.db.number('SELECT count(*) FROM contests')).toBe(0);
    await second.stop();
  });

  it('removes a contestant, and a draft does not wait for their submissions', async () => {
    const { where } = await played('out', { contestants: ['ada', 'bo'] });
    await ada.submit(where, { a: '1', b: '2' });
    await bo.submit(where, { a: '1', b: '2' });
    await admin.api('PUT', '/problems/out/tests/a', multipart({ answer: '7' }));
    expect((await admin.api('DELETE', '/contests/out/contestants/bo')).status).toBe(204);
    expect((await stranger.scoreboard('out')).map(({ username }) => username)).toEqual(['ada']);
    expect([(await bo.input(where, 'a')).status, (await settledRejudge(site, 'out')).changes.length]).toEqual([403, 1]);
  });

  it('corrects and withdraws a message, and closes a question', async () => {
    const { told } = await played('talk');
    const newest = async () => (await ada.api('GET', '/contests/talk/messages')).body.messages[0];
    await admin.api('POST', '/contests/talk/messages', { text: 'Ends at 4' });
    await admin.api('PUT', `/contests/talk/messages/${(await newest()).id}`, { text: 'Ends at 5' });
    expect([await told(), (await newest()).corrected]).toEqual([['Ends at 5'], true]);
    await ada.api('POST', '/contests/talk/questions', { text: 'Is it 1?' });
    const open = async () => (await admin.api('GET', '/contests/talk/questions')).body.questions;
    const [{ id }] = await open();
    await admin.api('POST', `/contests/talk/questions/${id}/reply`, { text: 'It is 1', toAll: true });
    await admin.api('DELETE', `/contests/talk/messages/${(await newest()).id}`);
    expect((await bo.get('/contests/talk/messages')).text).not.toMatch(/Is it 1|It is 1/);
    expect(await open()).toHaveLength(1);
    await admin.api('DELETE', `/contests/talk/questions/${id}`);
    expect([await open(), ...(await told())]).toEqual([
      [],
      expect.stringMatching(/closed without/),
      expect.stringMatching(/withdrawn/),
      'Ends at 5',
    ]);
    expect((await admin.api('DELETE', `/contests/talk/messages/${(await newest()).id}`)).status).toBe(404);
  });
});

describe('overruling a result', () => {
  it('sets a submission aside, so that it neither costs nor earns, and the same output counts anew', async () => {
    const { where, row, told } = await played('aside');
    const wrong = await ada.submit(where, { a: '9' });
    const right = await ada.submit(where, { a: '1', b: '2' });
    await admin.api('PUT', `/submissions/${wrong.id}/set-aside`, { reason: 'Our slip' });
    expect([(await row()).penalty, (await told())[0]]).toEqual([0, expect.stringContaining('The reason: Our slip')]);
    await admin.api('PUT', `/submissions/${right.id}/set-aside`, { reason: 'Copied' });
    expect([(await row()).solved, (await ada.api('GET', `/submissions/${right.id}`)).body.setAside]).toEqual([
      0,
      'Copied',
    ]);
    expect((await ada.submit(where, { a: '1', b: '2' })).id).not.toBe(right.id);
    await admin.api('DELETE', `/submissions/${wrong.id}/set-aside`);
    expect(await row()).toMatchObject({ solved: 1, penalty: 20 });
  });

  it.each([
    ['points', 0.5, { score: 2.5 }],
    ['points', -7, { score: 0 }],
    ['icpc', -20, { penalty: 0 }],
  ])('adjusts a result under %s by %s, and takes that back', async (rule, amount, expected) => {
    const slug = `${rule}${Math.abs(Math.round(amount))}`;
    const { where, row } = await played(slug, { rule });
    await ada.submit(where, { a: '9' });
    await ada.submit(where, { a: '1', b: '2' });
    const before = await row();
    const address = `/contests/${slug}/contestants/ada/adjustments`;
    const { body } = await admin.api('POST', address, { problem: slug, amount, reason: 'Appeal <upheld>' });
    expect(await row()).toMatchObject(expected);
    expect((await ada.get(`/contests/${slug}/problems/${slug}`)).text).toContain('Appeal &lt;upheld&gt;');
    await admin.api('DELETE', `${address}/${body.id}`);
    expect(await row()).toEqual(before);
  });

  it('leaves the frozen board as it was when an earlier adjustment is taken back', async () => {
    const { row } = await played('iced', { rule: 'points', contestants: ['ada'], freeze: iso(1) });
    const address = '/contests/iced/contestants/ada/adjustments';
    const { body } = await admin.api('POST', address, { problem: 'iced', amount: 3, reason: 'Appeal' });
    site.advance(2 * MINUTE);
    await admin.api('DELETE', `${address}/${body.id}`);
    expect((await row()).score).toBe(3);
    expect((await ada.get('/contests/iced/problems/iced')).text).not.toContain('Your result is adjusted');
    expect((await admin.api('DELETE', `${address}/${body.id}`)).status).toBe(404);
    site.advance(300 * MINUTE);
    await admin.api('PATCH', '/contests/iced/results', { thawed: true });
    expect((await row()).score).toBe(0);
  });

  it.each([
    ['cold', () => ({ freeze: iso(0.5) })],
    ['withheld', () => ({ verdicts: 'after-end' })],
  ])('hides an adjustment while results are hidden: %s', async (slug, hiding) => {
    const { row } = await played(slug, { rule: 'points', contestants: ['ada'], ...hiding() });
    site.advance(MINUTE);
    await admin.api('POST', `/contests/${slug}/contestants/ada/adjustments`, {
      problem: slug,
      amount: 3,
      reason: 'Outage',
    });
    expect([(await row()).score, (await row(admin)).score]).toEqual([0, 3]);
  });
});

describe('a change of time', () => {
  it('starts and ends now, past the trials of staff', async () => {
    const { where, press, settings, told } = await played('now', { start: iso(60), freeze: iso(200) });
    await send(admin, confirmationIn(await press('start')));
    await admin.submit(where, { a: '1' });
    expect((await admin.api('PATCH', '/contests/now', { start: iso(1) })).status).toBe(200);
    expect((await told())[0]).toMatch(/now starts on/);
    site.advance(2 * MINUTE);
    await ada.submit(where, { a: '1', b: '2' });
    const asking = await press('end');
    expect([asking.text.includes('over at once'), (await settings()).phase]).toEqual([true, 'running']);
    await send(admin, confirmationIn(asking));
    expect([await settings(), (await stranger.scoreboard('now'))[0].solved]).toMatchObject([
      { phase: 'over', freeze: null },
      1,
    ]);
  });

  it('moves nothing with the zone of a running contest, and says how far it moves one that is to come', async () => {
    const running = await played('zoned', { timeZone: 'UTC' });
    const { start, end } = await running.settings();
    await send(admin, confirmationIn(await running.press('settings', { timeZone: 'Asia/Tokyo' })));
    expect(await running.settings()).toMatchObject({ start, end, timeZone: 'Asia/Tokyo' });
    const coming = await played('coming', { timeZone: 'UTC', start: iso(2000), end: iso(2100) });
    expect((await coming.press('settings', { timeZone: 'Asia/Tokyo' })).text).toMatch(
      /The start moves from .*: 9 hours earlier/,
    );
  });

  it('warns that the answers are out before it reopens a contest, and tells of a problem that goes', async () => {
    const { home, press, settings, told } = await played('again', { end: iso(1), contestants: ['ada'] });
    site.advance(2 * MINUTE);
    for (const answersPublished of [true, false])
      await admin.api('PATCH', '/contests/again/results', { answersPublished });
    const extra = await send(admin, await formOn(admin, `${home}/contestants`, `${home}/contestants/ada`), {
      extraMinutes: '30',
    });
    for (const { text } of [await press('extend'), extra]) expect(text).toContain('Its answers have been published');
    expect((await settings()).phase).toBe('over');
    await sendAndConfirm(admin, await formOn(admin, home, `${home}/settings`), { 'problem-again': null });
    expect(await told()).toEqual(['again is taken out of the contest, and no longer counts.']);
  });

  it('says on both sides that a later contest has closed the problem of one that ended', async () => {
    const { home, where } = await played('week', { end: iso(1) });
    site.advance(2 * MINUTE);
    await admin.api('PATCH', '/contests/week/results', { answersPublished: true });
    await site.newContest('exam', ['week'], { start: iso(60) });
    expect((await admin.get(`${home}/results`)).text).toMatch(
      /closed here until exam is over.*cannot be downloaded yet/s,
    );
    expect((await ada.send(where, { a: '1' })).body.error.message).toMatch(
      /^week ended on .*closed for now\. Your marks stand/,
    );
  });
});

describe('accounts', () => {
  it('are back on the board once they are admins no longer, unless they were hidden anyway', async () => {
    await played('roles', { contestants: ['ada', 'bo'] });
    await admin.api('PUT', '/contests/roles/contestants/bo', { hidden: true });
    for (const role of ['admin', 'contestant'])
      for (const name of ['ada', 'bo']) await admin.api('PATCH', `/users/${name}`, { role });
    expect((await stranger.scoreboard('roles')).map(({ username }) => username)).toEqual(['ada']);
  });

  it('keep their results and password under a new username, and namesakes are told apart', async () => {
    const { where } = await played('names');
    const [typo, twin] = await Promise.all(
      ['tpyo', 'twin'].map((name) => admin.newContestant(name, { name: 'Li Wei', affiliation: '9b' })),
    );
    for (const who of [typo, twin]) await who.submit(where, { a: '1', b: '2' });
    await stranger.scoreboard('names');
    expect((await admin.api('PATCH', '/users/tpyo', { username: 'ADA' })).status).toBe(409);
    await admin.api('PATCH', '/users/tpyo', { username: 'typo' });
    const { text } = await (await Client.signedIn(site.url, 'typo', PASSWORD)).get('/contests/names/scoreboard');
    expect(text.match(/9b · \w+/g).sort()).toEqual(['9b · twin', '9b · typo']);
  });
});

it('the audit log says who changed what, from what to what, and can be searched', async () => {
  const { press } = await played('logged', { sourceRequired: true });
  await press('settings', { name: 'Łódź Cup', sourceRequired: null });
  const { entries } = (await admin.api('GET', `/audit-log?search=${encodeURIComponent('ŁÓDŹ source')}`)).body;
  expect(entries).toMatchObject([
    {
      username: 'admin',
      words: 'changed the contest logged\nName: logged → Łódź Cup\nAsk for the source file with each upload: yes → no',
    },
  ]);
  const { password } = (await admin.api('POST', '/users/twin/password')).body;
  const { text } = await admin.get('/admin/audit-log');
  expect([text.includes('reset the password of twin'), text.includes(password)]).toEqual([true, false]);
});

import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, it } from 'vitest';
import { contestsBeingRechecked, oweMarks } from '../../server/domain/lms/owe-marks.ts';
import { Client } from '../support/client.ts';
import { until } from '../support/command.ts';
import { confirmationIn, formOn, send } from '../support/forms.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { standInLms } from '../support/lms.ts';
import { makeProblem } from '../support/problems.ts';
import { makeValuedProblem } from '../support/values.ts';
import { unzipped } from '../support/zip.ts';

const TWO = { a: { input: '1', answer: '1' }, b: { input: '2', answer: '2' } };

describe.each(['moodle', 'canvas'])('marks for %s', async (kind) => {
  const site = await openJudge({ LINEJUDGE_LOG: 'error' });
  afterAll(() => site.stop());
  const lms = await standInLms(site, kind);
  await site.admin.api('POST', '/platforms', lms.details());
  let made = 0;

  /** A contest with one problem, a link to it, and a student who has launched. */
  async function course(settings = {}, { sub = `student${made}`, ...more } = {}) {
    const slug = `week${++made}`;
    await (settings.rule ? makeValuedProblem(site, slug, 'max', { a: 'A' }) : makeProblem(site, slug, {}, TWO));
    await site.newContest(slug, [slug], { rule: 'points', ...settings });
    await site.admin.api('POST', `/contests/${slug}/lms-courses`, lms.course());
    const link = lms.addLink({ contest: slug, problem: slug }, more);
    return joined(slug, link, sub);
  }

  async function joined(slug, link, sub) {
    const { browser } = await lms.launch({ sub, name: sub }, link);
    const [, token] = /id="new-token"[^>]*>([^<]+)/.exec((await browser.post('/account/tokens', { label: 'x' })).text);
    const student = () => Object.assign(new Client(site.url), { token, cookie: browser.cookie });
    const states = async () => (await site.admin.api('GET', `/contests/${slug}/lms-marks`)).body.marks;
    return {
      ...{ slug, sub, link, student, states },
      api: (method, path, body) => site.admin.api(method, `/contests/${slug}${path}`, body),
      submit: (outputs) => student().submit(`${slug}/${slug}`, outputs),
      grades: () => lms.gradesOf(link, sub),
      arrives: (points) => until(`a mark of ${points}`, () => lms.gradesOf(link, sub).at(-1) === points),
      async owed() {
        await oweMarks(site.app);
        await until('the check', () => contestsBeingRechecked(site.app).length === 0);
        return states();
      },
    };
  }

  it('follow an upload, an adjustment and a setting aside, even within one second', async () => {
    const { slug, sub, api, submit, arrives, grades, owed } = await course();
    expect(await owed()).toEqual([]);
    const { id } = await submit({ a: '1' });
    await arrives(1);
    await api('POST', `/contestants/${sub}/adjustments`, { problem: slug, amount: 0.5, reason: 'Neat' });
    await arrives(1.5);
    await site.admin.api('PUT', `/submissions/${id}/set-aside`, { reason: 'Copied' });
    await arrives(0.5);
    await api('POST', '/lms-marks');
    await expect.poll(grades).toEqual([1, 1.5, 0.5, 0.5]);
  });

  it("have the late share, as the student's own page has, and lose it with an extension", async () => {
    const { slug, sub, api, submit, arrives, student } = await course({ late: [{ minutes: 600, share: 0.5 }] });
    await api('PATCH', '', { problems: [{ slug, dueAt: site.iso(1) }] });
    site.advance(31 * MINUTE);
    await submit({ a: '1', b: '2' });
    await arrives(1);
    expect((await student().get(`/contests/${slug}/submissions`)).text).toMatch(
      /1 of 2<small>0:3\d:00 late, so it earns 50%/,
    );
    const { entries } = JSON.parse((await unzipped((await student().get('/account/data.zip')).bytes))['account.json']);
    expect(entries).toMatchObject([{ total: 1, max: 2, marks: [{ mark: 1, max: 2, late: { share: 0.5 } }] }]);
    await api('PUT', `/contestants/${sub}`, { extensions: { [slug]: 60 } });
    await arrives(2);
  });

  it.each([
    ['withheld', () => ({ verdicts: 'after-end' })],
    ['frozen', () => ({ start: site.iso(-10), freeze: site.iso(-5) })],
  ])('wait while they are %s', async (why, settings) => {
    const { slug, api, student, arrives, owed } = await course(settings());
    const { body } = await student().send(`${slug}/${slug}`, { a: ['1', 'a.out'] });
    await site.admin.api('GET', `/submissions/${body.id}?wait=30`);
    await api('POST', '/lms-marks');
    expect(await owed()).toEqual([]);
    expect((await student().get(`/contests/${slug}/submissions`)).text.includes('1 of 2')).toBe(why === 'frozen');
    site.advance(301 * MINUTE);
    await api('PATCH', '/results', { thawed: true });
    await arrives(1);
  });

  it('are not sent where there is no maximum, or to an address that is not registered', async () => {
    const elsewhere = await standInLms(site, kind);
    elsewhere.fault = () => expect.unreachable();
    const { submit, states } = await course({}, { lineitem: `${elsewhere.url}/items/0/lineitem` });
    await submit({ a: '1' });
    await expect.poll(states).toMatchObject([{ state: 'refused', error: expect.stringContaining('not registered') }]);
    const valued = await course({ rule: 'value' });
    await valued.submit({ a: '1' });
    expect(await valued.owed()).toEqual([]);
  });

  it.each(['teacher', 'student-view'])('show in the gradebook as refused for the %s', async (sub) => {
    const { slug, submit } = await course({}, { sub });
    await submit({ a: '1' });
    await expect
      .poll(async () => (await site.admin.get(`/admin/contests/${slug}/gradebook`)).text)
      .toMatch(/refused<.*Are they a student/s);
  });

  it('are scaled to their column, and become 0 when their student is removed', async () => {
    const { slug, sub, link, api, submit, arrives } = await course();
    await submit({ a: '1' });
    await arrives(1);
    expect(lms.shownFor(link, sub)).toBe(50);
    await api('POST', `/contestants/${sub}/adjustments`, { problem: slug, amount: 2, reason: 'Neat' });
    await arrives(3);
    expect(lms.shownFor(link, sub)).toBe(kind === 'moodle' ? 100 : 150);
    const page = `/admin/contests/${slug}/contestants/${sub}`;
    const asked = await send(site.admin, await formOn(site.admin, page, `${page}/remove`));
    expect(asked.text).toContain('would become 0');
    await send(site.admin, confirmationIn(asked));
    await arrives(0);
  });

  it('wait for the time of a later score in the LMS to pass', async () => {
    const { sub, link, submit, states, arrives } = await course();
    lms.scores.set(`${link.id} ${sub}`, [{ timestamp: site.iso(5) }]);
    await submit({ a: '1' });
    const error = expect.stringContaining(kind === 'moodle' ? '409' : '400');
    await expect.poll(states).toMatchObject([{ state: 'waiting', error }]);
    site.advance(6 * MINUTE);
    await arrives(1);
  });

  it.runIf(kind === 'moodle')('wait while the column is locked, or Moodle cannot fetch our keys', async () => {
    const { link, api, submit, states, arrives } = await course({}, { isLocked: true });
    const waitsFor = (cause) =>
      expect.poll(states).toMatchObject([{ state: 'waiting', error: expect.stringContaining(cause) }]);
    await submit({ a: '1' });
    await waitsFor('locked');
    lms.reachesJudge = false;
    await api('POST', '/lms-marks');
    await waitsFor("the judge's keys");
    lms.reachesJudge = true;
    link.isLocked = false;
    site.advance(MINUTE);
    await arrives(1);
  });

  it('show as refused while their link is deleted, and can be sent again once it is restored', async () => {
    const { link, api, submit, states, arrives } = await course({}, { isDeleted: true });
    await submit({ a: '1' });
    await expect.poll(states).toMatchObject([{ state: 'refused', error: expect.stringContaining('deleted') }]);
    link.isDeleted = false;
    await api('POST', '/lms-marks');
    await arrives(1);
  });

  it('reach every student in turn, while each upload changes them all', async () => {
    const first = await course({ rule: 'relative' });
    const [second, third] = [
      await joined(first.slug, first.link, `b${made}`),
      await joined(first.slug, first.link, `c${made}`),
    ];
    for (const one of [first, second, third]) {
      await one.submit({ a: '1' });
      await one.arrives(100);
    }
    const leader = await site.admin.newContestant(`leader${made}`);
    const served = [];
    const beat = () => leader.submit(`${first.slug}/${first.slug}`, { a: `${2 ** (served.length + 1)}` });
    lms.fault = async (_, { userId }) => {
      if (served.push(userId) > 2) return;
      await beat();
      await expect.poll(first.states).toMatchObject(Array(3).fill({ points: 50 / 2 ** served.length }));
    };
    await beat();
    for (const one of [first, second, third]) await one.arrives(12.5);
    lms.fault = null;
    expect(new Set(served.slice(0, 3)).size).toBe(3);
  });

  it('all pause while the LMS throttles, even if it names no time', async () => {
    const [one, other] = [await course(), await course()];
    let calls = 0;
    site.clock.frozenAt = site.app.clock();
    lms.fault = (response) =>
      ++calls &&
      (kind === 'canvas' ? response.status(403).send('403 Forbidden (Rate Limit Exceeded)') : response.sendStatus(429));
    for (const { submit, states } of [one, other]) {
      await submit({ a: '1' });
      await expect.poll(states).toMatchObject([{ state: 'waiting' }]);
    }
    await sleep(600);
    expect(calls).toBe(1);
    lms.fault = null;
    site.clock.frozenAt = null;
    for (const { arrives } of [one, other]) await arrives(1);
  });

  it('of a closed course hold up no other, and end when it is untied', async () => {
    const closed = await course();
    const open = await course();
    lms.fault = (response, { userId }) => userId === closed.sub && response.sendStatus(403);
    await closed.submit({ a: '1' });
    await expect.poll(closed.states).toMatchObject([{ state: 'waiting', error: expect.stringContaining('403') }]);
    await open.submit({ a: '1' });
    await open.arrives(1);
    const [{ id }] = (await closed.api('GET', '/lms-courses')).body.courses;
    await closed.api('DELETE', `/lms-courses/${id}`);
    await expect.poll(closed.states).toEqual([]);
  });

  it('survive throttling, an ended token, a new key and a restart, and only the latest is sent', async () => {
    const { submit, states, arrives, grades } = await course();
    lms.fault = (response) => response.set('Retry-After', '600').sendStatus(kind === 'canvas' ? 403 : 429);
    await submit({ a: '1' });
    await expect.poll(states).toMatchObject([{ state: 'waiting', error: expect.stringMatching(/403|429/) }]);
    await submit({ b: '2' });
    await site.admin.post('/admin/lms/key');
    await site.stop();
    lms.fault = (response) => {
      lms.fault = null;
      lms.tokens.clear();
      return response.sendStatus(401);
    };
    Object.assign(site, await openJudge({ LINEJUDGE_LOG: 'error', LINEJUDGE_DATA: site.data }, null));
    site.advance(700 * MINUTE);
    await arrives(2);
    expect(grades()).toEqual([2]);
  });
});

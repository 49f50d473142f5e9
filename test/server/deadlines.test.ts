import { afterAll, describe, expect, it } from 'vitest';
import { formOn, send, sendAndConfirm } from '../support/forms.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { makeGeneratedProblem, makeProblem } from '../support/problems.ts';
import { scoresOn } from '../support/values.ts';

const site = await openJudge({}, Date.parse('2026-10-31T13:00Z'));
afterAll(() => site.stop());
const { admin, iso } = site;
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));
const DAY = 1440;

async function course(slug, problems, more) {
  for (const problem of problems)
    await makeProblem(site, problem.slug, {}, { a: { input: 'A', answer: '1', points: '60' } });
  return site.newContest(slug, problems, { rule: 'points', contestants: ['ada', 'bo'], ...more });
}
const wordsOn = ({ text }) => text.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
const messagesOf = async (who, slug) =>
  (await who.api('GET', `/contests/${slug}/messages`)).body.messages.map(({ text }) => text).join('\n');
const settingsForm = (slug) => formOn(admin, `/admin/contests/${slug}`, `/admin/contests/${slug}/settings`);

describe('a late policy', () => {
  it('counts days on the wall clock, and the page says when each step ends', async () => {
    const late = [
      { minutes: DAY, share: 0.8 },
      { minutes: 3 * DAY, share: 0.5 },
    ];
    const problems = [{ slug: 'autumn', dueAt: '2026-10-31T09:50' }];
    await course('autumn', problems, { late, timeZone: 'America/New_York', end: iso(2 * DAY) });
    expect(wordsOn(await ada.get('/contests/autumn/problems/autumn'))).toMatch(
      /earns 80% until 1 Nov 2026, 09:50 .* earns 50% until 2 Nov 2026, 08:00 /,
    );
    site.clock.frozenAt = Date.parse('2026-11-01T09:20-05:00');
    expect((await ada.submit('autumn/autumn', { a: '1' })).share).toBe(0.8);
  });

  it.each([
    ['1 week: 50%', [{ minutes: 7 * DAY, share: 0.5 }]],
    [
      '90 MIN: 90%; 1.5 days = 50 %',
      [
        { minutes: 90, share: 0.9 },
        { minutes: 1.5 * DAY, share: 0.5 },
      ],
    ],
    ['1 day: 50%, 2 days: 80%', 'Let the shares fall'],
    ['1 month: 50%', 'has no fixed length'],
    ['2 moments: 50%', 'has an unknown unit'],
    ['3 decades: 50%', 'has an unknown unit'],
    ['0.5 minutes: 50%', 'no whole number of minutes'],
  ])('reads "%s"', async (late, expected) => {
    const reply = await sendAndConfirm(admin, await settingsForm('autumn'), { late });
    if (typeof expected === 'string') expect(reply.text).toContain(expected);
    else expect((await admin.api('GET', '/contests/autumn')).body.late).toEqual(expected);
  });

  it('gives nothing after its last step, where an upload still unlocks, waits and uses the day’s cap', async () => {
    const problems = [
      { slug: 'first', dueAt: iso(10) },
      { slug: 'second', after: ['first'] },
    ];
    const pace = { wrongWaitSeconds: [60], submissionsPerDay: 2 };
    await course('steps', problems, { late: [{ minutes: 10, share: 0.5 }], ...pace });
    site.advance(30 * MINUTE);
    await ada.submit('steps/first', { a: '2' });
    expect((await ada.send('steps/first', { a: '1' })).body.error.code).toBe('wait');
    site.advance(MINUTE);
    expect(await ada.submit('steps/first', { a: '1' })).toMatchObject({ verdict: 'accepted', share: 0 });
    expect((await ada.send('steps/first', { a: '3' })).body.error.code).toBe('daily-limit');
    expect((await ada.input('steps/second', 'a')).status).toBe(200);
    expect(await scoresOn(admin, 'steps')).toEqual(['1 ada 0', '1 bo 0']);
  });
});

describe('an extension past the end', () => {
  const release = (slug) => admin.api('PATCH', `/contests/${slug}/results`, { thawed: true });
  const extend = (slug, minutes) =>
    admin.api('PUT', `/contests/${slug}/contestants/bo`, { extensions: { [slug]: minutes } });

  it('holds the release up, and one given afterwards hides the results again', async () => {
    await course('held', [{ slug: 'held' }], { verdicts: 'after-end', end: iso(10) });
    await extend('held', DAY);
    site.advance(20 * MINUTE);
    expect((await release('held')).body.error.message).toContain('has an extension until');
    expect(wordsOn(await admin.get('/admin/contests/held/results'))).toMatch(/bo has an extension until/);
    expect(wordsOn(await bo.get('/contests/held'))).toContain('23:50:00 left');
    await extend('held', 0);
    expect((await release('held')).status).toBe(204);
    await extend('held', DAY);
    expect((await bo.submit('held/held', { a: '1' })).status).toBe('withheld');
  });

  it('lets its contestant choose for as long as they may upload', async () => {
    await course('picked', [{ slug: 'picked' }], { counts: 'chosen', end: iso(10) });
    await extend('picked', 60);
    site.advance(20 * MINUTE);
    const { id } = await bo.submit('picked/picked', { a: '1' });
    expect((await bo.api('PUT', `/submissions/${id}/chosen`)).status).toBe(204);
    site.advance(60 * MINUTE);
    expect((await bo.api('DELETE', `/submissions/${id}/chosen`)).status).toBe(403);
  });

  it('lets nobody upload who never started their own clock', async () => {
    await course('unstarted', [{ slug: 'unstarted' }], { durationMinutes: 5, end: iso(10) });
    await extend('unstarted', 60);
    site.advance(20 * MINUTE);
    expect((await bo.send('unstarted/unstarted', { a: '1' })).status).toBe(403);
  });

  it('still gets its contestant an input of their own', async () => {
    await makeGeneratedProblem(site, 'own');
    await site.newContest('own', ['own'], { end: iso(10), contestants: ['bo'] });
    await extend('own', 60);
    site.advance(20 * MINUTE);
    await admin.api('PATCH', '/contests/own', { personalInputs: true });
    expect((await bo.input('own/own', 'n')).status).toBe(200);
  });
});

describe('a change of time', () => {
  it('previews the marks that it changes, and tells everybody of the due time and each of their mark', async () => {
    await course('moved', [{ slug: 'moved', dueAt: iso(100) }], { timeZone: 'UTC' });
    const earlier = { 'due-moved': iso(10).slice(0, 16) };
    site.advance(20 * MINUTE);
    await ada.submit('moved/moved', { a: '1' });
    const asked = wordsOn(await send(admin, await settingsForm('moved'), earlier));
    expect(asked).toContain('The marks of 1 contestant would change: ada: score 60 → 0, solved 1 → 0');
    expect([await scoresOn(admin, 'moved'), await messagesOf(ada, 'moved')]).toEqual([['1 ada 60', '2 bo 0'], '']);
    const previewed = { problems: [{ slug: 'moved', dueAt: earlier['due-moved'] }] };
    expect((await admin.api('PATCH', '/contests/moved?preview=true', previewed)).body.marks[0]).toContain('60 → 0');
    await sendAndConfirm(admin, await settingsForm('moved'), earlier);
    expect(await messagesOf(ada, 'moved')).toContain('Your score for moved was 60 points, and is now 0 points.');
    expect(await messagesOf(bo, 'moved')).toMatch(/^Problem A is now due on [^\n]*$/);
  });

  it('does both for one contestant’s extension', async () => {
    const home = '/admin/contests/moved/contestants/ada';
    const form = await formOn(admin, home, `${home}/course`);
    expect(wordsOn(await send(admin, form, { 'hours-moved': '1' }))).toContain('ada: score 0 → 60');
    await sendAndConfirm(admin, await formOn(admin, home, `${home}/course`), { 'hours-moved': '1' });
    expect(await messagesOf(ada, 'moved')).toContain('was 0 points, and is now 60 points.');
  });

  it('tells nothing of a withheld mark before the release', async () => {
    await course('quiet', [{ slug: 'quiet' }], { verdicts: 'after-end', end: iso(10) });
    await admin.verdictOf(await ada.send('quiet/quiet', { a: '1' }));
    await admin.api('PATCH', '/contests/quiet', { problems: [{ slug: 'quiet', weight: 2 }] });
    expect(await messagesOf(ada, 'quiet')).not.toContain('score');
    site.advance(10 * MINUTE);
    await admin.api('PATCH', '/contests/quiet/results', { thawed: true });
    expect(await messagesOf(ada, 'quiet')).toContain('was 60 points, and is now 120 points.');
  });

  it('by Extend lets a contest that ended long ago run again', async () => {
    await course('again', [{ slug: 'again' }], { end: iso(10) });
    site.advance(100 * MINUTE);
    await sendAndConfirm(admin, await formOn(admin, '/admin/contests/again', '/admin/contests/again/extend'));
    expect((await admin.api('GET', '/contests/again')).body).toMatchObject({ phase: 'running', end: iso(10) });
  });
});

import { afterAll, describe, expect, it } from 'vitest';
import { MINUTE, openJudge } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { scoresOn } from '../support/values.ts';

const site = await openJudge({}, Date.parse('2030-10-01T08:00Z'));
afterAll(() => site.stop());
const { admin, iso } = site;
const [ada, tam] = await Promise.all(['ada', 'tam'].map((name) => admin.newContestant(name)));

async function contest(slug, more) {
  await makeProblem(site, slug, {}, { a: { input: 'A', answer: '1', points: '10' } });
  await site.newContest(slug, [slug], { rule: 'points', end: iso(60), ...more });
}
const wordsOn = ({ text }) => text.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
const grades = async (slug, query = '') =>
  (await admin.api('GET', `/contests/${slug}/gradebook.csv${query}`)).text
    .replaceAll('"', '')
    .trim()
    .split(/\r?\n/)
    .slice(1);
const statistics = async (slug) =>
  /outputs a (\d+ \d+)/.exec(wordsOn(await admin.get(`/admin/contests/${slug}/statistics`)))[1];

it('in Hacker Cup, the board, the page, the API and the statistics agree that the last output was wrong', async () => {
  await contest('cup', { format: 'hacker-cup' });
  await ada.api('POST', '/contests/cup/problems/cup/attempts');
  for (const a of ['1', '2']) await admin.verdictOf(await ada.send('cup/cup', { a, source: ['code', 'a.py'] }));
  site.advance(60 * MINUTE);
  await admin.api('PATCH', '/contests/cup/results', { thawed: true });
  expect(await scoresOn(ada, 'cup')).toEqual(['1 ada 0']);
  expect(wordsOn(await ada.get('/contests/cup/problems/cup'))).toContain('0 of 1 accepted');
  expect((await ada.api('GET', '/contests/cup/problems/cup')).body.tests[0].solved).toBe(false);
  expect(await statistics('cup')).toBe('0 1');
});

it('does not hold a withheld reply for its wait', async () => {
  await contest('blind', { verdicts: 'after-end' });
  const { body } = await ada.send('blind/blind', { a: '1' });
  // Held for its full time, it would outlast the test's own limit.
  expect((await ada.api('GET', `/submissions/${body.id}?wait=120`)).body.status).toBe('withheld');
});

describe('the same output with a corrected source file', () => {
  const sendWith = async (slug, a, code) => (await ada.send(`${slug}/${slug}`, { a, source: [code, 'a.py'] })).body;
  const sourceOf = async ({ id }) => (await ada.api('GET', `/submissions/${id}/source`)).text;

  it('is kept beside the first, during a wait too, and costs nothing', async () => {
    await contest('coded', { rule: 'icpc', sourceRequired: true, wrongWaitSeconds: [600], submissionsPerDay: 2 });
    const first = await sendWith('coded', '2', 'old');
    await ada.api('GET', `/submissions/${first.id}?wait=40`);
    const second = await sendWith('coded', '2', 'new');
    expect([second.sourceFor, await sourceOf(first), await sourceOf(second)]).toEqual([first.id, 'old', 'new']);
    expect(await sendWith('coded', '2', 'new')).toEqual({ id: first.id, repeated: true });
    expect(wordsOn(await admin.get(`/submissions/${first.id}`))).toContain(`came with submission ${second.id}`);
    await ada.api('GET', `/submissions/${second.id}?wait=40`);
    expect((await ada.api('GET', '/contests/coded/problems/coded')).body.uploadsLeftToday).toBe(1);
    expect((await admin.scoreboard('coded'))[0].problems[0].rejected).toBe(1);
  });

  it('leaves the time of a timed attempt’s output as it was, and is refused once the timer has run out', async () => {
    await contest('timed', { format: 'hacker-cup' });
    await ada.api('POST', '/contests/timed/problems/timed/attempts');
    await admin.api('GET', `/submissions/${(await sendWith('timed', '1', 'old')).id}?wait=40`);
    site.advance(5 * MINUTE);
    expect(await sourceOf(await sendWith('timed', '1', 'new'))).toBe('new');
    expect(await admin.scoreboard('timed')).toMatchObject([{ score: 10, penalty: 0 }]);
    site.advance(2 * MINUTE);
    expect((await sendWith('timed', '1', 'newer')).error.code).toBe('no-attempt');
  });
});

it('practice is shown as such, and is not in the statistics', async () => {
  await contest('after', { contestants: ['ada'] });
  site.advance(60 * MINUTE);
  await admin.api('PATCH', '/contests/after/results', { practiceAllowed: true });
  await ada.submit('after/after', { a: '1' });
  expect(await statistics('after')).toBe('0 0');
  expect(wordsOn(await ada.get('/contests/after/problems/after'))).toContain(
    '0 of 1 accepted. 1 more in unranked uploads.',
  );
  expect((await ada.api('GET', '/contests/after/problems/after')).body.tests[0].practice).toBe(true);
});

it('an upload on hold is waiting in the gradebook, and gives a course system no mark', async () => {
  await contest('hold');
  await admin.api('PUT', '/problems/hold/hold', { onHold: true });
  const reply = await ada.send('hold/hold', { a: '1' });
  expect([await grades('hold'), await grades('hold', '?for=moodle')]).toEqual([
    ['ada,ada,,waiting,waiting'],
    ['ada,ada,,'],
  ]);
  expect(wordsOn(await admin.get('/admin/contests/hold/gradebook'))).toMatch(/ada waiting waiting/);
  await admin.api('PUT', '/problems/hold/hold', { onHold: false });
  await ada.verdictOf(reply);
  expect(await grades('hold')).toEqual(['ada,ada,,10,10']);
});

describe('an assistant who is dismissed', () => {
  async function tryAsAssistant(slug) {
    await admin.api('PUT', `/contests/${slug}/staff/tam`, { role: 'assistant' });
    site.advance(MINUTE);
    await tam.submit(`${slug}/${slug}`, { a: '1' });
    expect((await admin.api('DELETE', `/contests/${slug}/staff/tam`)).status).toBe(204);
  }

  it('is absent from the gradebook', async () => {
    await contest('trial', { contestants: ['ada'] });
    await tryAsAssistant('trial');
    expect(await grades('trial')).toEqual(['ada,ada,,0,0']);
  });

  it('has marks once they are entered as a student, but none for their trial', async () => {
    await admin.api('PATCH', '/contests/trial', { contestants: ['tam'] });
    expect(await grades('trial')).toEqual(['ada,ada,,0,0', 'tam,tam,,0,0']);
  });

  it('is a student again if they were one, without what they sent as staff', async () => {
    await contest('back', { contestants: ['tam'] });
    await tryAsAssistant('back');
    expect([await grades('back'), await scoresOn(admin, 'back')]).toEqual([['tam,tam,,0,0'], ['1 tam 0']]);
    await tam.submit('back/back', { a: '1' });
    expect(await grades('back')).toEqual(['tam,tam,,10,10']);
  });
});

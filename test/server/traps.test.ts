// Pages must not lead their readers into something that they cannot undo, or tell them what is not so.
import { expect, it } from 'vitest';
import { durationWithDays } from '../../common/duration.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { rosterContest } from '../support/rosters.ts';

const site = await judgeForFile();
const { admin, iso } = site;
const [ada, bo, tam] = await Promise.all(['ada', 'bo', 'tam'].map((name) => admin.newContestant(name)));
const NAMES = ['t91', 't8', 't100', 't82', 't9'];
await makeProblem(site, 'p', {}, Object.fromEntries(NAMES.map((name) => [name, { input: name, answer: '1' }])));

const htmlOf = async (who, path) => (await who.get(path)).text;
const wordsOf = async (who, path) => (await htmlOf(who, path)).replace(/<[^>]*>/g, '');
async function ask(who, slug) {
  await who.api('POST', `/contests/${slug}/questions`, { text: 'Why?' });
  return (await admin.api('GET', `/contests/${slug}/questions`)).body.questions.at(-1).id;
}

it('leads a team to a problem only once it is full, and calls it by its name', async () => {
  await site.newContest('cup', ['p'], { teamSize: 2 });
  const { code } = (await ada.api('POST', '/contests/cup/teams', { name: 'Owls' })).body;
  expect(await htmlOf(ada, '/contests/cup')).toContain('<p id="next-step">Wait until all of your team');
  await bo.api('POST', '/contests/cup/teams/join', { code });
  expect(await htmlOf(ada, '/contests/cup')).toContain('<a class="button" id="next-step"');

  await ada.submit('cup/p', { t8: '1' });
  await admin.api('POST', `/contests/cup/questions/${await ask(ada, 'cup')}/reply`, { text: 'Because.' });
  for (const path of ['/admin/submissions', '/admin/contests/cup/messages', '/admin/contests/cup/contestants']) {
    const words = await wordsOf(admin, path);
    expect([words.includes('Owls'), words.includes('_team')], path).toEqual([true, false]);
  }
});

it('warns a team with free places before it starts its clock', async () => {
  await site.newContest('clock', ['p'], { teamSize: 2, durationMinutes: 5, start: iso(-1) });
  await tam.api('POST', '/contests/clock/teams', { name: 'Larks' });
  expect(await wordsOf(tam, '/contests/clock')).toContain('After the start, only the organisers');
});

it('leads back to the slips that still work', async () => {
  const { slug, take } = await rosterContest(site);
  const home = `/admin/contests/${slug}`;
  const links = async () => (await htmlOf(admin, `${home}/contestants`)).match(/[\w/-]+\/slips(?=")/g) ?? [];
  await take('name\nCy Young');
  const [first] = await links();
  expect(await htmlOf(admin, first)).toContain('id="print"');
  await admin.post(`${home}/new-passwords`);
  await expect.poll(links, { timeout: 20_000 }).not.toContain(first);
  expect(await links()).toHaveLength(1);
});

it('refuses a reply that its asker could not read', async () => {
  await site.newContest('class', [], { contestants: ['ada'] });
  const id = await ask(ada, 'class');
  await admin.api('DELETE', '/contests/class/contestants/ada');
  expect(await wordsOf(admin, '/admin/contests/class/messages')).not.toContain('Reply to the asker');
  const { body } = await admin.api('POST', `/contests/class/questions/${id}/reply`, { text: 'Because.' });
  expect(body.error.message).toContain('ada is no longer in this contest');
});

it('names the group that a reply went to, and keeps the group in a copy', async () => {
  await site.newContest('course', ['p'], { contestants: ['bo'] });
  await admin.api('PUT', '/contests/course/contestants/bo', { group: 'North' });
  await admin.api('PUT', '/contests/course/staff/tam', { role: 'assistant', groups: ['North'] });
  await tam.api('POST', `/contests/course/questions/${await ask(bo, 'course')}/reply`, { text: 'So.', toAll: true });
  expect(await wordsOf(bo, '/contests/course/messages')).toContain('To the group North');

  await admin.api('POST', '/contests/course/copy', { name: 'Next', start: iso(100_000) });
  expect(await wordsOf(admin, '/admin/contests/next/messages')).toContain('North');
});

it("offers an assistant their own contests' problems to filter by", async () => {
  const [choice] = /<select[^>]*name="problem".*?<\/select>/s.exec(await htmlOf(tam, '/admin/submissions')) ?? [''];
  expect([...choice.matchAll(/value="(.+?)"/g)].map(([, slug]) => slug).filter((slug) => /^\w/.test(slug))).toEqual([
    'p',
  ]);
});

it("lists a submission's test cases in order", async () => {
  await bo.submit('cup/p', Object.fromEntries(NAMES.map((name) => [name, '2'])));
  expect(await wordsOf(admin, '/admin/submissions')).toContain('t8, t9, t82, t91 and 1 more');
});

it('counts a long time down in days', async () => {
  await site.newContest('calendar', [], { end: iso(600 * 60 - 1) });
  expect(await wordsOf(ada, '/contests/calendar')).toMatch(/24 days 23:5\d:\d\d left/);
  expect([86_399_000, 86_400_000].map((ms) => durationWithDays('ru', ms))).toEqual(['23:59:59', '1 дн. 0:00:00']);
});

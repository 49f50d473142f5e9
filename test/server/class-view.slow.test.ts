import { expect, it } from 'vitest';
import { followChanges } from '../../server/domain/changes.ts';
import { symptomsOf } from '../../server/domain/exports/symptoms.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { importSums, saveCode, sendSum, sumOf } from '../support/lesson.ts';
import { makeProblem } from '../support/problems.ts';
import { guess, makePuzzle } from '../support/puzzles.ts';
import { watch } from '../support/stream.ts';

const site = await judgeForFile();
const { admin, app } = site;
const NAMES = ['ada', 'bo', 'cy', 'di', 'ed', 'flo', 'gus'];
const [ada, bo, cy, di, ed, flo, gus] = await Promise.all(NAMES.map((name) => admin.newContestant(name)));
await importSums(site);
await makeProblem(site, 'lines', {}, { a: { input: 'A', answer: 'one\ntwo\nthree' } });

const lesson = (slug, problems, more = {}) =>
  site.newContest(slug, problems, { contestants: NAMES, editor: true, staffSeeCode: true, ...more });
const wordsIn = (html) =>
  html
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
const pageOf = async (slug, who = admin) => (await who.get(`/admin/contests/${slug}/class`)).text;
const rowsOf = async (...page) =>
  [...(await pageOf(...page)).matchAll(/<tr id="contestant-.*?<\/tr>/gs)].map(([row]) => wordsIn(row));
const rowOf = async (slug, name) => (await rowsOf(slug)).find((row) => row.startsWith(name));
const mistakesOf = async (slug) =>
  [...(await pageOf(slug)).matchAll(/<li class="mistake">.*?<\/li>/gs)].map(([item]) => wordsIn(item));

it('puts first who is stuck, by wrong uploads or by time, and links to their code and last wrong output', async () => {
  await lesson('order', ['lines', 'sums']);
  await ada.submit('order/lines', { a: 'one\ntwo\nthree' });
  await sendSum(ada, 'order/sums', sumOf);
  saveCode(site, 'order', 'gus', 'lines');
  saveCode(site, 'order', 'bo', 'lines');
  site.advance(9 * MINUTE);
  saveCode(site, 'order', 'gus', 'lines', { text: 'print(2)' });
  saveCode(site, 'order', 'bo', 'sums');
  let last;
  for (const a of ['x', 'y', 'z']) last = await flo.submit('order/lines', { a });
  for (const sample of ['x', 'y', 'z']) await ed.submit('order/sums', { sample });
  expect(await rowOf('order', 'gus')).toContain('Working');
  site.advance(2 * MINUTE);
  expect(await rowsOf('order')).toEqual([
    'gus Needs help ! Stuck Code over 10 minutes – Not started',
    'flo Needs help ! Stuck Wrong output 3 wrong uploads – Not started',
    'cy – Not started – Not started',
    'di – Not started – Not started',
    'bo ! Stuck Code over 10 minutes ✎ Working Code',
    'ed – Not started ✎ Working Wrong output',
    'ada ✓ Solved ✓ Solved',
  ]);
  const page = await pageOf('order');
  expect(page).toContain('href="/admin/contests/order/contestants/gus/code/lines"');
  expect(page).toContain(`href="/submissions/${last.id}#output-a">Wrong output`);
  await admin.post(`/admin/submissions/${last.id}/set-aside`, { reason: 'A slip' });
  expect(await rowOf('order', 'flo')).toContain('Working');
  for (const sample of ['u', 'v']) await ed.submit('order/sums', { sample });
  expect(await rowOf('order', 'ed')).toContain('Stuck Wrong output 5 wrong samples');
});

it('groups outputs for personal inputs by their mistake, here and in the statistics', async () => {
  await lesson('own', ['sums'], { personalInputs: true });
  for (const who of [ada, bo, cy]) await sendSum(who, 'own/sums', (numbers) => sumOf(numbers.slice(0, -1)));
  for (const who of [di, ed]) await sendSum(who, 'own/sums', (numbers) => `The sum is ${sumOf(numbers)}`);
  for (const who of [flo, gus]) await sendSum(who, 'own/sums', () => 'None');
  const expected = [
    expect.stringMatching(/^By 3 : Same as the wrong solver “skips-the-last” .* ada bo cy$/),
    expect.stringMatching(/^By 2 : The right line, with extra text .* di ed$/),
    expect.stringMatching(/^By 2 : Line 1: None should be \d+ flo gus$/),
  ];
  await expect.poll(() => mistakesOf('own'), { timeout: 60_000 }).toEqual(expected);
  expect(wordsIn((await admin.get('/admin/contests/own/statistics')).text).match(/By \d/g)).toEqual([
    'By 3',
    'By 2',
    'By 2',
  ]);
  await sendSum(ada, 'own/sums', sumOf);
  expect((await mistakesOf('own')).join()).not.toContain('ada');
});

it('lists four outputs with the same wrong line together, though they differ further on', async () => {
  await lesson('same', ['lines']);
  for (const who of [ada, bo, cy, di]) await who.submit('same/lines', { a: `one\n<b>\n${who.username}` });
  expect(wordsIn((await admin.get('/admin/contests/same/statistics')).text)).toContain(
    'By 4 : Line 2: &lt;b&gt; should be two',
  );
});

it('groups the guesses at a puzzle, however they were typed', async () => {
  await makePuzzle(site, 'riddle', 'piano');
  await lesson('riddles', ['riddle']);
  for (const [who, text] of [
    [ada, 'Organ'],
    [bo, ' organ'],
    [cy, 'harp'],
  ])
    await guess(who, 'riddles/riddle', text);
  expect(await mistakesOf('riddles')).toEqual(['By 2 : Organ ada bo', 'By 1 : harp cy']);
});

it.each([
  ['Case 2: 41', 'Case 2: 42', 'A number is too low by 1'],
  ['3.0', '3', 'The right number, written another way'],
  ['-7 km', '7 km', 'A number has the wrong sign'],
  ['2', '2.5', 'A number is close, but rounded another way'],
  ['1 2', '1 2 3', 'Part of a line is missing'],
  [null, '5', 'Lines are missing'],
  ['9007199254740993', '9007199254740992', ''],
  ['142', '42', ''],
])('takes %j in place of %j for %j', (output, answer, words) => {
  const rows = [{ same: false, output: output && { number: 1, text: output }, answer: { number: 1, text: answer } }];
  expect(symptomsOf([], '', { line: 1, column: 1, outputLine: output, summary: [], rows }).signs[0].words).toBe(words);
});

it('tells nothing of code that was typed in private, or while the contest does not show code', async () => {
  await lesson('private', ['lines']);
  saveCode(site, 'private', 'ada', 'lines', { isShown: false });
  expect(await rowOf('private', 'ada')).toBe('ada – Not started');
  site.advance(20 * MINUTE);
  saveCode(site, 'private', 'ada', 'lines');
  expect(await rowOf('private', 'ada')).toBe('ada ✎ Working Code');
  await admin.api('PATCH', '/contests/private', { staffSeeCode: false });
  expect(await rowOf('private', 'ada')).toBe('ada – Not started');
});

it('is refreshed by a first edit, which no other page hears of, and not by typing', async () => {
  await lesson('live', ['lines']);
  const [staffs, own] = [
    await watch(admin, '/admin/contests/live/class/live'),
    await watch(ada, '/contests/live/live'),
  ];
  await expect.poll(() => staffs.length, { timeout: 10_000 }).toBe(1);
  const logged = [];
  const stop = followChanges(app, (changes) => logged.push(...changes.filter(({ contestId }) => contestId)));
  for (const text of ['p', 'pr', 'pri']) saveCode(site, 'live', 'ada', 'lines', { text });
  saveCode(site, 'live', 'bo', 'lines', { isShown: false });
  stop();
  expect(logged).toMatchObject([{ kind: 'code', contestantId: 0 }]);
  await expect.poll(() => staffs.length, { timeout: 10_000 }).toBe(2);
  expect(own).toEqual([]);
});

it('shows an assistant their own groups, withheld verdicts and teams, until they are dismissed', async () => {
  await site.newContest('teams', ['lines'], { teamSize: 2, verdicts: 'after-end', editor: true, staffSeeCode: true });
  const { code } = (await ada.api('POST', '/contests/teams/teams', { name: 'Pair' })).body;
  await bo.api('POST', '/contests/teams/teams/join', { code });
  await admin.api('PUT', '/contests/teams/contestants/ada', { group: 'North' });
  await admin.api('PUT', '/contests/teams/contestants/cy', { group: 'South' });
  await admin.api('PUT', '/contests/teams/staff/gus', { role: 'assistant', groups: ['North'] });
  saveCode(site, 'teams', 'bo', 'lines');
  await cy.send('teams/lines', { a: 'southern' });
  await ada.send('teams/lines', { a: 'one\ntwo\nthree' });
  await expect.poll(() => rowsOf('teams', gus), { timeout: 10_000 }).toEqual(['Pair North ✓ Solved Code']);
  expect(await pageOf('teams', gus)).not.toContain('southern');
  const events = await watch(gus, '/admin/contests/teams/class/live');
  await admin.api('DELETE', '/contests/teams/staff/gus');
  await expect.poll(() => events.hasEnded).toBe(true);
});

it('forgets an erased account, and lets a problem be deleted after its wrong solvers have run', async () => {
  await importSums(site, 'brief');
  await lesson('brief', ['brief']);
  await sendSum(flo, 'brief/brief', () => 'private words');
  expect((await mistakesOf('brief')).join()).toContain('private words');
  await admin.api('DELETE', '/users/flo');
  expect(await pageOf('brief')).not.toMatch(/private words|\bflo\b/);
  await admin.post('/admin/contests/brief/delete', { confirm: 'brief' });
  expect((await admin.post('/admin/problems/brief/delete')).status).toBe(303);
  expect(app.db.all('PRAGMA foreign_key_check')).toEqual([]);
});

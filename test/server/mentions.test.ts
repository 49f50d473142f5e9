import { expect, it } from 'vitest';
import { confirmationIn, formOn, send } from '../support/forms.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin } = site;
await makeProblem(site, 'p', {}, { a: { input: 'A', answer: '1' } });
await site.newContest('cup', ['p'], { rule: 'points', teamSize: 2 });
const bo = await admin.newContestant('bo');
await bo.api('POST', '/contests/cup/teams', { name: 'Fans of Marta Novak' });

const announce = (text) => admin.api('POST', '/contests/cup/messages', { text });
const messages = async () => (await bo.api('GET', '/contests/cup/messages')).body.messages.map(({ text }) => text);
const log = async () => (await admin.api('GET', '/audit-log')).body.entries;
const erasePage = (username) => `/admin/accounts/${username}/erase`;
const eraseForm = (username) => formOn(admin, erasePage(username), erasePage(username));
const mentionsOf = async (username) => (await admin.api('GET', `/users/${username}/mentions`)).body.mentions;

it('the API blanks whole names in all that people wrote, in any order, and returns the rest', async () => {
  await admin.newContestant('s1', { name: 'Novak, Marta' });
  await admin.newContestant('twin', { name: 'Marta Novak' });
  await announce('Marta Novak has lost her pen.');
  await announce('Is it yours, Marta?');
  await bo.api('POST', '/contests/cup/questions', { text: 'May I help marta novak?' });
  await admin.api('POST', '/contests/cup/contestants/bo/adjustments', {
    problem: 'p',
    amount: 1,
    reason: 'Helped Marta Novak',
  });
  const { id } = await bo.submit('cup/p', { a: '1' });
  await admin.api('PUT', `/submissions/${id}/set-aside`, { reason: 'Copied from Novak Marta' });
  expect((await admin.scoreboard('cup'))[0].name).toBe('Fans of Marta Novak');

  expect((await admin.api('DELETE', '/users/s1')).body).toMatchObject({
    blanked: 5,
    mentions: [{ before: 'Is it yours, ', match: 'Marta', after: '?', places: ['message in cup', 'audit log'] }],
  });
  expect(await messages()).toEqual([
    expect.stringContaining('Copied from [erased]'),
    expect.stringContaining('Helped [erased]'),
    'Is it yours, Marta?',
    '[erased] has lost her pen.',
  ]);
  expect((await admin.api('GET', '/contests/cup/questions')).body.questions[0].text).toBe('May I help [erased]?');
  expect((await admin.scoreboard('cup'))[0].name).toMatch(/^Fans of \[erased\]/);
  const naming = (await log()).filter((entry) => /novak/i.test(JSON.stringify(entry)));
  expect(naming.map(({ words }) => words.split('\n')[0])).toEqual(['created the account twin']);
});

it('finds a name that no spaces set apart, and leaves a longer one that is somebody else’s', async () => {
  await admin.newContestant('s2', { name: '王小明' });
  await admin.newContestant('s3', { name: '王小明子' });
  await announce('请王小明同学和王小明子来。小明，快！');
  const [, , givenName] = await mentionsOf('s2');
  expect((await admin.api('DELETE', '/users/s2?blank=nothing')).status).toBe(409);
  expect((await admin.api('DELETE', `/users/s2?blank=${givenName.id}`)).body.blanked).toBe(2);
  expect((await messages())[0]).toBe('请[erased]同学和王小明子来。[erased]，快！');
});

it('finds a former name', async () => {
  await admin.newContestant('s4', { name: 'Ines Kos' });
  await announce('Ines Kos is first.');
  await admin.api('PATCH', '/users/s4', { name: 'Ines Duarte' });
  await admin.api('DELETE', '/users/s4');
  expect((await messages())[0]).toBe('[erased] is first.');
});

it('an account named contest takes nothing else with it', async () => {
  await announce('The contest ends at noon.');
  const before = await log();
  await admin.newContestant('contest');
  expect((await admin.api('DELETE', '/users/contest')).body).toMatchObject({
    blanked: 0,
    mentions: [{ match: 'contest' }],
  });
  expect((await log()).slice(2)).toEqual(before);
});

it('the page keeps what is not ticked, and asks before it keeps a whole name', async () => {
  await admin.newContestant('s5', { name: 'Problem B' });
  await announce('Problem B has a new sample.');
  const asking = confirmationIn(await send(admin, await eraseForm('s5')));
  expect((await admin.get('/admin/accounts/s5')).status).toBe(200);
  expect((await send(admin, asking)).status).toBe(303);
  expect((await admin.get('/admin/accounts/s5')).status).toBe(404);
  expect((await messages())[0]).toBe('Problem B has a new sample.');
  expect((await log()).some(({ words }) => words.includes('text: Problem B has'))).toBe(true);
});

it('the page erases nothing if there are mentions that it did not show', async () => {
  await admin.newContestant('s6', { name: 'Olu Bello' });
  const form = await eraseForm('s6');
  await announce('Bello!');
  const { status, text } = await send(admin, form);
  expect([status, text.includes('<mark>Bello</mark>')]).toEqual([409, true]);
});

it('mentions past those that the page lists are decided together', async () => {
  await admin.newContestant('s7', { name: 'Jo Xu' });
  for (const start of [1, 2, 3]) await announce(`${start} ${'Xu! '.repeat(400)}`);
  const { action, fields } = await eraseForm('s7');
  const ticks = (await mentionsOf('s7')).map(({ id }) => [`blank-${id}`, 'on']);
  expect(ticks).toHaveLength(500);
  expect((await admin.post(action, [...Object.entries(fields), ...ticks, ['blankUnlisted', 'on']])).status).toBe(303);
  expect((await messages()).join()).not.toContain('Xu');
});

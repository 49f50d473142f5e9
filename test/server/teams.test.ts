import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeGeneratedProblem, makeProblem } from '../support/problems.ts';
import { makeValuedProblem } from '../support/values.ts';

const site = await judgeForFile();
const { admin, stranger, iso } = site;
const [ada, bo, cy, di] = await Promise.all(['ada', 'bo', 'cy', 'di'].map((name) => admin.newContestant(name)));
await Promise.all([
  makeProblem(site, 'p', {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2' } }),
  makeGeneratedProblem(site, 'own'),
  makeValuedProblem(site, 'high', 'max'),
]);

const form = async (who, slug, name) => (await who.api('POST', `/contests/${slug}/teams`, { name })).body.code;
const join = (who, slug, code) => who.api('POST', `/contests/${slug}/teams/join`, { code });
const rowsOf = async (slug) => (await admin.scoreboard(slug)).map(({ name, members }) => [name, members]);

async function teamContest(slug, problems, more) {
  await site.newContest(slug, problems, { teamSize: 2, ...more });
  const code = await form(ada, slug, 'Owls');
  expect((await join(bo, slug, code.toUpperCase())).status).toBe(204);
  return code;
}

describe('a team', () => {
  it('has one row, one history and one set of notices, and says who sent what', async () => {
    await teamContest('cup', ['p']);
    const { id } = await ada.submit('cup/p', { a: '1' });
    expect(await bo.submit('cup/p', { b: '2' })).toMatchObject({ sender: 'bo' });
    const [row] = await stranger.scoreboard('cup');
    expect(row).toMatchObject({ name: 'Owls', members: ['ada', 'bo'], solved: 1 });
    const statusFor = async (who) => (await who.api('GET', `/submissions/${id}`)).status;
    expect([await statusFor(bo), await statusFor(cy)]).toEqual([200, 404]);
    await admin.api('PUT', `/contests/cup/contestants/${row.username}`, { extraMinutes: 5 });
    expect((await bo.api('GET', '/contests/cup/messages')).body.messages[0].text).toContain('extra time');
  });

  it('shares its inputs and its clock', async () => {
    await teamContest('clock', ['own'], { durationMinutes: 30, personalInputs: true });
    await bo.api('POST', '/contests/clock/start');
    const [hers, his] = await Promise.all([ada, bo].map((who) => who.input('clock/own', 'n')));
    expect([hers.status, hers.text]).toEqual([200, his.text]);
  });

  it('cannot pass a limit, or be overfilled, by two who act at once', async () => {
    await teamContest('capped', ['p'], { rule: 'points', submissionsPerDay: 1 });
    const sent = await Promise.all([ada, bo].map((who, text) => who.send('capped/p', { a: [`${text}`, 'a.out'] })));
    expect(sent.map(({ status }) => status).sort()).toEqual([202, 429]);

    await site.newContest('race', ['p'], { teamSize: 2 });
    const code = await form(ada, 'race', 'Owls');
    const joined = await Promise.all([bo, cy, di].map((who) => join(who, 'race', code)));
    expect(joined.map(({ status }) => status).sort()).toEqual([204, 409, 409]);
  });

  it("takes the place of a member's empty entry, and of no other", async () => {
    await site.newContest('entries', ['p'], { teamSize: 3, contestants: ['ada', 'bo', 'cy', 'di'] });
    await cy.submit('entries/p', { a: '1' });
    const [code] = [await form(ada, 'entries', 'Owls'), await form(di, 'entries', 'Larks')];
    const joined = await Promise.all([bo, cy, di].map((who) => join(who, 'entries', code)));
    expect(joined.map(({ status }) => status)).toEqual([204, 409, 409]);
    expect(await rowsOf('entries')).toEqual([
      ['cy', undefined],
      ['Larks', ['di']],
      ['Owls', ['ada', 'bo']],
    ]);
  });

  it('is changed only by staff once it has seen a problem', async () => {
    const code = await teamContest('seen', ['p'], { teamSize: 3 });
    await bo.input('seen/p', 'a');
    const tries = [await join(cy, 'seen', code), await ada.api('POST', '/contests/seen/teams/leave')];
    expect(tries.map(({ body }) => body.error.code)).toEqual(['team-settled', 'team-settled']);
    await admin.api('PUT', '/contests/seen/contestants/cy', { team: 'owls' });
    await admin.api('PUT', '/contests/seen/contestants/ada', { team: '' });
    expect(await rowsOf('seen')).toEqual([
      ['ada', undefined],
      ['Owls', ['bo', 'cy']],
    ]);
    expect((await admin.api('PATCH', '/contests/seen', { teamSize: 1 })).text).toContain('Owls has more members');
  });

  it('is no way out of what staff have arranged, and can be renamed by them', async () => {
    const code = await teamContest('arranged', ['p'], { teamSize: 4 });
    await admin.api('PUT', '/contests/arranged/contestants/cy', { hidden: true });
    await admin.api('PUT', '/contests/arranged/contestants/di', { group: 'Senior' });
    for (const who of [cy, di]) expect((await join(who, 'arranged', code)).status).toBe(409);
    await admin.api('PUT', '/contests/arranged/contestants/bo', { teamName: 'Rockets' });
    expect(await rowsOf('arranged')).toContainEqual(['Rockets', ['ada', 'bo']]);
  });

  it('is formed by a roster, which refuses one that is too large', async () => {
    await site.newContest('listed', ['p'], { teamSize: 2, start: iso(10) });
    const preview = async (text) =>
      (await admin.api('POST', '/contests/listed/rosters', multipart({ roster: [text, 'r.csv'] }))).body;
    expect(JSON.stringify(await preview('username,team\nada,Owls\nbo,Owls\ncy,Owls'))).toMatch(
      /Owls has 2 members before this one/,
    );
    const { id } = await preview('username,team\nada,Owls\nbo,owls\ncy,');
    await admin.api('POST', `/contests/listed/rosters/${id}/confirm`);
    await expect
      .poll(() => rowsOf('listed'))
      .toEqual([
        ['cy', undefined],
        ['Owls', ['ada', 'bo']],
      ]);
  });
});

describe('a group', () => {
  it("is ranked within itself, against the whole contest's best values", async () => {
    await site.newContest('split', ['high'], { rule: 'relative', entry: 'code' });
    const { code } = (await admin.api('POST', '/contests/split/groups', { name: 'Junior' })).body;
    for (const who of [bo, cy]) await who.api('POST', '/contests/split/join', { code });
    await admin.api('PUT', '/contests/split/contestants/ada', { group: 'Senior' });
    for (const [who, a] of [
      [ada, '100'],
      [bo, '25'],
      [cy, '50'],
    ])
      await who.submit('split/high', { a });

    const { rows } = (await stranger.api('GET', '/contests/split/scoreboard?group=Junior')).body;
    expect(rows.map(({ rank, username, score }) => [rank, username, score])).toEqual([
      [1, 'cy', 50],
      [2, 'bo', 25],
    ]);

    await admin.api('POST', '/contests/split/messages', { text: 'Room 4', group: 'Junior' });
    const hears = async (who) => (await who.api('GET', '/contests/split/messages')).text.includes('Room 4');
    expect([await hears(ada), await hears(bo)]).toEqual([false, true]);

    site.advance(300 * MINUTE);
    expect((await admin.get('/contests/split/results.csv?group=Junior')).text).toMatch(/\n1,"cy.*\n2,"bo[^\n]*\n?$/s);
  });
});

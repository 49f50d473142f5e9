import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE, ON_REDIS } from '../support/judge.ts';
import { changeRules, DOUBLES, makeProblem, SQUARES, settledRejudge } from '../support/problems.ts';

const site = await judgeForFile(ON_REDIS);
const { admin, app } = site;
const ada = await admin.newContestant('ada');
const bo = await admin.newContestant('bo');
const cy = await admin.newContestant('cy');

/** A problem in a contest of the same name. */
async function live(slug, fields, inputs) {
  await makeProblem(site, slug, fields, inputs);
  await site.newContest(slug, [slug]);
  return `${slug}/${slug}`;
}
const solvers = async (contest) =>
  (await ada.scoreboard(contest)).filter(({ solved }) => solved).map(({ username }) => username);
const apply = (slug, { id }) => admin.api('POST', `/problems/${slug}/rejudge/${id}/apply`);
const messages = async (client, contest) =>
  (await client.api('GET', `/contests/${contest}/messages`)).body.messages.map(({ text }) => text);

describe('a new solver mid-contest', async () => {
  const where = await live('twice', { solver: [SQUARES, 'solver.js'] }, { five: '5' });
  const lucky = await cy.submit(where, { five: '25' });
  const robbed = await ada.submit(where, { five: '10' });

  it('counts for nothing until applied, and can be cancelled', async () => {
    const rejudge = await changeRules(site, 'twice', { solver: [DOUBLES, 'solver.js'] });
    expect(rejudge.changes).toEqual([
      { submission: lucky.id, username: 'cy', test: 'five', before: 'accepted', after: 'wrong-answer' },
      { submission: robbed.id, username: 'ada', test: 'five', before: 'wrong-answer', after: 'accepted' },
    ]);
    expect(rejudge.moves).toMatchObject([
      { username: 'ada', before: 2, after: 1 },
      { username: 'cy', before: 1, after: 2 },
    ]);
    expect(await solvers('twice')).toEqual(['cy']);

    await admin.api('DELETE', `/problems/twice/rejudge/${rejudge.id}`);
    expect((await apply('twice', rejudge)).status).toBe(409);
    expect([await solvers('twice'), await messages(ada, 'twice')]).toEqual([['cy'], []]);
  });

  it('skips no upload that arrives while it is applied, and tells those affected', async () => {
    const rejudge = await changeRules(site, 'twice', { solver: [DOUBLES, 'solver.js'] });
    const sending = Array.from({ length: 20 }, (_, index) => bo.send(where, { five: [`10${' '.repeat(index)}`, 'x'] }));
    await sending[3];
    expect((await apply('twice', rejudge)).status).toBe(200);
    for (const reply of await Promise.all(sending)) expect((await bo.verdictOf(reply)).verdict).toBe('accepted');

    expect(await solvers('twice')).toEqual(['ada', 'bo']);
    expect(await messages(ada, 'twice')).toEqual([expect.stringMatching(/five: Wrong answer is now Accepted/)]);
    expect(app.db.number('SELECT count(*) FROM judgings WHERE current')).toBe(
      app.db.number('SELECT count(*) FROM submissions'),
    );
    expect(() => app.db.run('UPDATE judgings SET current = 1')).toThrow(/UNIQUE/);
  });

  it('shows a failing program as judge errors in the preview only', async () => {
    const checker = "process.exit(require('fs').readFileSync(0, 'utf8') === '25\\n' ? 1 : 42)";
    const rejudge = await changeRules(site, 'twice', { checker: [checker, 'check.js'] });
    expect(rejudge.changes).toMatchObject([{ username: 'cy', after: 'judge-error' }]);
    expect((await cy.api('GET', `/submissions/${lucky.id}`)).body.verdict).toBe('wrong-answer');
  });
});

describe('other corrections', () => {
  it('stops a solver that contradicts supplied answers, unless it is to overrule them', async () => {
    const where = await live('supplied', { solver: [SQUARES, 's.js'] }, { five: { input: '5', answer: '25' } });
    await ada.submit(where, { five: '10' });
    const failed = await changeRules(site, 'supplied', { solver: [DOUBLES, 's.js'] });
    expect(failed).toMatchObject({ state: 'failed', faults: [{ test: 'five' }] });
    expect((await apply('supplied', failed)).status).toBe(409);
    await admin.post(`/admin/problems/supplied/rejudge/${failed.id}/overrule`);
    await apply('supplied', await settledRejudge(site, 'supplied'));
    expect([await solvers('supplied'), await admin.answers('supplied')]).toEqual([['ada'], { five: '10\n' }]);
  });

  it('starts a rejudge when an answer worked out by hand is corrected', async () => {
    const where = await live('by-hand', {}, { five: { input: '5', answer: '11' } });
    await ada.submit(where, { five: '10' });
    await admin.api('PUT', '/problems/by-hand/tests/five', multipart({ answer: '10' }));
    await admin.tests('by-hand');
    expect(await solvers('by-hand')).toEqual([]);
    await apply('by-hand', await settledRejudge(site, 'by-hand'));
    expect(await solvers('by-hand')).toEqual(['ada']);
  });

  it('judges an old output against the input that it answered', async () => {
    const where = await live('edited', { solver: [DOUBLES, 's.js'] }, { n: '5' });
    await ada.submit(where, { n: '10' });
    await admin.api('PUT', '/problems/edited/tests/n', multipart({ input: '6' }));
    await admin.tests('edited');
    expect(await changeRules(site, 'edited', { solver: [`${DOUBLES};`, 's.js'] })).toBeNull();
    expect(await solvers('edited')).toEqual(['ada']);
  });

  it('previews requiring an edited test case of everybody, and then takes the solve until it is passed', async () => {
    const page = '/admin/problems/edited/tests/n/require';
    expect((await admin.get(page)).text).toMatch(/1 contestant would have another rank or total/);
    expect(await solvers('edited')).toEqual(['ada']);
    await admin.post(page, { required: 'yes' });
    expect([await solvers('edited'), await messages(ada, 'edited')]).toEqual([
      [],
      [expect.stringContaining('Download its input again'), 'edited: new or changed input for n.'],
    ]);
    await ada.submit('edited/edited', { n: '12' });
    expect(await solvers('edited')).toEqual(['ada']);
  });

  it('keeps uploads pending under a hold, with their time', async () => {
    const where = await live('held', { solver: [DOUBLES, 's.js'] }, { n: '5' });
    await admin.api('PUT', '/problems/held/hold', { onHold: true });
    const reply = await ada.send(where, { n: ['10', 'x'] });
    expect((await ada.api('GET', `/submissions/${reply.body.id}?wait=0.3`)).body.status).toBe('pending');
    site.advance(30 * MINUTE);
    await admin.api('PUT', '/problems/held/hold', { onHold: false });
    expect((await ada.verdictOf(reply)).verdict).toBe('accepted');
    expect((await ada.scoreboard('held'))[0].penalty).toBe(0);
  });

  it('suspects an answer when several contestants send the same rejected output, however they saved it', async () => {
    const where = await live('suspect', { solver: [SQUARES, 's.js'] }, { n: '5' });
    await ada.submit(where, { n: '10\n' });
    await bo.submit(where, { n: '10\r\n' });
    expect((await admin.get('/admin/problems/suspect')).text).not.toContain('may be wrong');
    await cy.submit(where, { n: '\ufeff10' });
    await expect
      .poll(async () => (await admin.get('/admin')).text)
      .toMatch(/suspect.*may be wrong:\s+0 of 3 contestants passed it, and 3 sent the same/);
  });
});

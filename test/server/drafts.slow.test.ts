import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import {
  changeRules,
  DOUBLES,
  makeGeneratedProblem,
  makeProblem,
  SQUARES,
  settledRejudge,
} from '../support/problems.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app, iso } = site;
const [ada, bo, cy] = await Promise.all(['ada', 'bo', 'cy'].map((name) => admin.newContestant(name)));

const DIGITS_ONLY = ["process.exit(/^\\d/.test(require('fs').readFileSync(0, 'utf8')) ? 42 : 1)", 'v.js'];
const TWO = { a: { input: 'A', answer: '42' }, b: { input: 'B', answer: '2' } };

/** A problem in a points contest of the same name, and what its setter does to it. */
async function played(slug, inputs = TWO, contest = {}, programs = {}) {
  await makeProblem(site, slug, programs, inputs);
  await site.newContest(slug, [slug], { rule: 'points', ...contest });
  const draft = () => settledRejudge(site, slug);
  return {
    where: `${slug}/${slug}`,
    draft,
    async edit(test, fields) {
      await admin.post(`/admin/problems/${slug}/tests/${test}`, multipart(fields));
      await admin.tests(slug);
      return draft();
    },
    select: (fields) => admin.api('PATCH', `/problems/${slug}/tests`, fields).then(draft),
    apply: ({ id }, body) => admin.api('POST', `/problems/${slug}/rejudge/${id}/apply`, body),
    discard: ({ id }) => admin.api('DELETE', `/problems/${slug}/rejudge/${id}`),
    scores: async (name = slug) =>
      Object.fromEntries((await admin.scoreboard(name)).map((row) => [row.username, row.score])),
    told: async (who) => (await who.api('GET', `/contests/${slug}/messages`)).body.messages.map(({ text }) => text),
  };
}

describe('an edit that changes results', () => {
  it('counts for nothing while it waits or once it is discarded, and does not come back', async () => {
    const { where, edit, discard, scores, told } = await played('undone');
    await ada.submit(where, { a: '42' });
    const draft = await edit('a', { answer: '24', points: '10' });
    expect((await bo.submit(where, { a: '42' })).outputs).toMatchObject([{ verdict: 'accepted', score: 1 }]);
    await discard(draft);
    await cy.submit(where, { a: '42' });
    expect([await scores(), await told(ada)]).toEqual([{ ada: 1, bo: 1, cy: 1 }, []]);
    expect(await edit('b', { input: 'C', answer: '3' })).toBeNull();
    expect(await admin.answers('undone')).toEqual({ a: '42\n', b: '3\n' });
  });

  it('is refused with a preview that uploads have overtaken', async () => {
    const { where, edit, draft, apply } = await played('stale');
    await ada.submit(where, { a: '42' });
    const seen = await edit('a', { answer: '24' });
    await bo.submit(where, { b: '2' });
    expect((await draft()).preview).toBe(seen.preview);
    await cy.submit(where, { a: '24' });
    expect((await apply(seen, { preview: seen.preview })).body.error.code).toBe('preview-outdated');
    expect((await apply(seen, { preview: (await draft()).preview })).body).toEqual({ changed: 2 });
  });

  it('reaches those who solved an earlier input, and tells them the numbers', async () => {
    const { where, edit, apply, scores, told } = await played(
      'worth',
      { a: { ...TWO.a, points: '100' } },
      { end: null },
    );
    await ada.submit(where, { a: '42' });
    expect(await edit('a', { input: 'Z', answer: '7' })).toBeNull();
    await apply(await edit('a', { points: '10' }));
    expect(await scores()).toEqual({ ada: 10 });
    expect(await told(ada)).toEqual([
      expect.stringContaining('Your score for worth was 100 points, and is now 10 points.'),
      'worth: the points have changed for a from 100 points to 10 points.',
      'worth: new or changed input for a.',
    ]);
  });

  it('leaves a contest that is over alone, unless it is ticked', async () => {
    const { where, edit, apply, scores } = await played('week', TWO, { end: iso(10) });
    await ada.submit(where, { a: '42', b: '2' });
    site.advance(10 * MINUTE);
    await admin.api('PATCH', '/contests/week/results', { practiceAllowed: true });
    const reweighted = await edit('a', { points: '50' });
    expect(reweighted.contests).toEqual([
      { contest: 'week', over: true, mayConfirm: true, changes: 1, contestants: 1 },
    ]);
    await admin.post(`/admin/problems/week/rejudge/${reweighted.id}/apply`, { preview: reweighted.preview });
    expect(await scores()).toMatchObject({ ada: 2 });
    expect((await bo.submit(where, { a: '42' })).outputs[0].score).toBe(1);

    await admin.addTest('week', 'exam', 'E', { answer: '5' });
    await apply(await edit('b', { points: '3' }), { contests: ['week'] });
    expect(await scores()).toMatchObject({ ada: 53 });
    expect((await ada.input(where, 'exam')).status).toBe(404);
  });

  it('takes a broken test case out of a ticked contest that is over', async () => {
    const { where, select, apply, scores } = await played('broken', TWO, { end: iso(10) });
    await ada.submit(where, { a: '42', b: '2' });
    site.advance(10 * MINUTE);
    await apply(await select({ tests: ['b'], action: 'remove' }), { contests: ['broken'] });
    expect(await scores()).toEqual({ ada: 1 });
  });

  it('reaches no contest that is over when it is applied with no body', async () => {
    const { where, edit, apply, scores } = await played('bare', TWO, { end: iso(10) });
    await ada.submit(where, { a: '42' });
    site.advance(11 * MINUTE);
    await site.newContest('bare-now', ['bare'], { rule: 'points' });
    await bo.submit('bare-now/bare', { a: '42' });
    expect((await apply(await edit('a', { points: '50' }))).body).toEqual({ changed: 1 });
    expect([await scores(), await scores('bare-now')]).toEqual([{ ada: 1 }, { bo: 50 }]);
  });
});

describe('the API follows the rule of the pages', () => {
  it.each([
    ['removal', 'DELETE', undefined, 'removed'],
    ['sample', 'PUT', multipart({ kind: 'sample' }), 'changed'],
  ])('holds back a %s that changes a result', async (slug, method, body, change) => {
    const { where, draft, apply, scores } = await played(slug);
    await ada.submit(where, { a: '42', b: '2' });
    const { status } = await admin.api(method, `/problems/${slug}/tests/b`, body);
    expect([status, (await admin.tests(slug)).b.change, await scores()]).toEqual([202, change, { ada: 2 }]);
    await apply(await draft());
    expect(await scores()).toEqual({ ada: 1 });
  });

  it('lets an answer, a comparison or a removal that changes no result take effect by itself', async () => {
    const { where, draft } = await played('harmless');
    await ada.submit(where, { a: '42' });
    await admin.api('PUT', '/problems/harmless/tests/b', multipart({ answer: '3' }));
    expect([await draft(), (await admin.answers('harmless')).b]).toEqual([null, '3\n']);
    expect(await changeRules(site, 'harmless', { mode: 'tokens' })).toBeNull();
    await admin.addTest('harmless', 'c', 'C', { answer: '1' });
    expect((await admin.api('DELETE', '/problems/harmless/tests/c')).status).toBe(204);
  });

  it("keeps an input's own file name", async () => {
    await played('named', { a: { input: ['1 2', 'berlin52.tsp'], answer: '3' } });
    expect((await ada.input('named/named', 'a')).headers.get('content-disposition')).toContain('berlin52.tsp');
  });
});

describe('kinds and removals', () => {
  it('counts a sample that becomes secret for those who passed it, and forgives their tries', async () => {
    const inputs = { ...TWO, s: { input: 'S', answer: '9', kind: 'sample' } };
    const { where, edit } = await played('kinds', inputs, { rule: 'icpc' });
    await ada.submit(where, { s: '8' });
    await ada.submit(where, { s: '9', a: '42' });
    expect(await edit('s', { kind: 'secret' })).toBeNull();
    await ada.submit(where, { b: '2' });
    expect((await ada.scoreboard('kinds'))[0].problems).toMatchObject([{ solved: true, rejected: 0 }]);
  });

  it('previews a removal, tells of it, and takes it back from an earlier revision', async () => {
    const { where, select, draft, apply, scores, told } = await played('gone', TWO, { rule: 'icpc' });
    await ada.submit(where, { a: '42', b: '3' });
    const removal = await select({ tests: ['b'], action: 'remove' });
    expect([removal.moves, await scores()]).toMatchObject([[{ username: 'ada' }], { ada: 0 }]);
    await apply(removal);
    expect(await told(ada)).toEqual([
      'For you, gone was unsolved, with 1 wrong try. It is now solved, with a penalty of 0.',
      'gone: removed, and no longer counted: b.',
    ]);
    const { revisions } = (await admin.api('GET', '/problems/gone/revisions')).body;
    expect(revisions.map(({ change }) => change)).toEqual(['Removed b', 'Added b', 'Added a', 'Created']);
    await admin.api('POST', `/problems/gone/revisions/${revisions[1].id}/load`);
    await apply(await draft());
    expect((await ada.scoreboard('gone'))[0].problems).toMatchObject([{ solved: false, rejected: 1 }]);
  });

  it('keeps the solve of somebody who passed an input that has come back', async () => {
    const { where, edit, scores } = await played('back', { a: TWO.a });
    await ada.submit(where, { a: '42' });
    await edit('a', { input: 'Z', answer: '7' });
    await bo.submit(where, { a: '7' });
    await edit('a', TWO.a);
    await admin.post('/admin/problems/back/tests/a/require', { required: 'yes' });
    expect(await scores()).toEqual({ ada: 1, bo: 0 });
  });
});

describe('a draft that is kept open', () => {
  it('gathers edits, from the pages and from the API', async () => {
    const { where, select, edit, apply, scores } = await played('many');
    await admin.post('/admin/problems/many/draft');
    await select({ all: true, points: '100/2' });
    await admin.api('POST', '/problems/many/tests', multipart({ name: 'c', input: 'C', answer: '3' }));
    await ada.submit(where, { a: '42' });
    const draft = await edit('b', { points: '1' });
    expect([draft.description, (await ada.input(where, 'c')).status]).toEqual([
      'Added c; edited a (points 1 → 50)',
      404,
    ]);
    const { 'many/LEFT-OUT.txt': leftOut } = await unzipped(
      (await admin.api('GET', '/problems/many/package.zip')).bytes,
    );
    expect(`${leftOut}`).toContain('Added c; edited a (points 1 → 50)');
    await apply(draft);
    expect([await scores(), (await ada.input(where, 'c')).text]).toEqual([{ ada: 50 }, 'C\n']);
  });
});

describe('programs', () => {
  it('leaves failed test cases failed when their validator goes, until they are tried again', async () => {
    const validator = DIGITS_ONLY;
    const { where, select } = await played('lax', { bad: TWO.a }, {}, { validator });
    await changeRules(site, 'lax', { 'remove-validator': 'on' });
    expect([(await admin.tests('lax')).bad.state, (await ada.input(where, 'bad')).status]).toEqual(['failed', 404]);
    await select({ all: true, action: 'retry' });
    expect((await admin.tests('lax')).bad.state).toBe('ready');
  });

  it('brings no overruled answer back, by an edit or with the solver gone', async () => {
    const { where, edit, draft, apply } = await played(
      'over',
      { n: { input: '5', answer: '25' } },
      {},
      { solver: [SQUARES, 's.js'] },
    );
    const { id } = await changeRules(site, 'over', { solver: [DOUBLES, 's.js'] });
    await admin.post(`/admin/problems/over/rejudge/${id}/overrule`);
    await apply(await draft());
    await edit('n', { points: '2' });
    await changeRules(site, 'over', { 'remove-solver': 'on' });
    expect((await ada.submit(where, { n: '10' })).outputs).toMatchObject([{ verdict: 'accepted', score: 2 }]);
  });

  it('stops and replaces a solver that hangs, which holds up no other problem', async () => {
    const hangs = (turn) => multipart({ solver: [`setInterval(() => {}, ${1000 + turn})`, 's.js'] });
    await makeProblem(site, 'hang', {});
    await admin.api('POST', '/problems/hang/rules', hangs(0));
    for (const name of '123456') await admin.api('POST', '/problems/hang/tests', multipart({ name, input: name }));
    expect((await makeProblem(site, 'other', {}, { a: TWO.a })).a.state).toBe('ready');
    await admin.api('POST', '/problems/hang/rules', hangs(1));
    await changeRules(site, 'hang', { solver: [DOUBLES, 's.js'] });
    expect(await admin.answers('hang')).toMatchObject({ 1: '2\n', 6: '12\n' });
  }, 50_000);

  it('takes back the files of a solver that were downloaded, here and in a new problem', async () => {
    const page = (await admin.get('/admin/problems/sahara/rules')).text.split('name="remove-solver"')[0];
    const links = [...page.matchAll(/href="([^"]+source\?path=[^"]+)" download>([^<]+)/g)];
    const solver = await Promise.all(links.map(async ([, href, name]) => [(await admin.get(href)).bytes, name]));
    expect(solver.length).toBeGreaterThan(2);
    expect((await admin.api('POST', '/problems/sahara/rules', multipart({ solver }))).body.changed).toBe(false);
    await makeProblem(site, 'copy', { solver }, { sample: (await ada.input('practice/sahara', 'sample')).text });
    expect((await admin.answers('copy')).sample).toBe(
      (await admin.api('GET', '/problems/sahara/tests/sample/answer')).text,
    );
  });

  it('keeps personal inputs that were given, and drops spares only on apply', async () => {
    await makeGeneratedProblem(site, 'own');
    await site.newContest('own', ['own'], { personalInputs: true });
    const { text: given } = await ada.input('own/own', 'n');
    const spares = () => app.db.column("SELECT id FROM personal_inputs WHERE state = 'spare'");
    await expect.poll(() => spares().length).toBe(5);
    const before = spares();
    await admin.api('PUT', '/problems/own/tests/n?draft=keep', multipart({ input: '4' }));
    const { id } = await settledRejudge(site, 'own');
    expect(spares()).toEqual(before);
    await admin.api('POST', `/problems/own/rejudge/${id}/apply`);
    expect([spares(), (await ada.input('own/own', 'n')).text]).toEqual([[], given]);
    expect((await ada.submit('own/own', { n: `${2 * given}` })).verdict).toBe('accepted');
  });
});

describe('what must not move unseen', () => {
  const put = (slug, test, parts) => admin.api('PUT', `/problems/${slug}/tests/${test}`, multipart(parts));

  it('a contest that was left unticked, when it is given more time or its problem comes back', async () => {
    const { where, select, apply, scores } = await played('left', TWO, { end: iso(10) });
    await ada.submit(where, { a: '42', b: '2' });
    site.advance(11 * MINUTE);
    await site.newContest('left-exam', ['left'], { rule: 'points' });
    await bo.submit('left-exam/left', { b: '2' });
    await apply(await select({ tests: ['b'], action: 'remove' }), { contests: [] });
    await admin.api('PATCH', '/contests/left', { problems: [] });
    const { body } = await admin.api('PATCH', '/contests/left', { problems: ['left'], end: iso(30) });
    expect([await scores(), body.warnings]).toEqual([
      { ada: 2 },
      expect.arrayContaining([expect.stringContaining('as it was')]),
    ]);
    await admin.post('/admin/problems/left/rejudge');
    await apply(await settledRejudge(site, 'left'), { contests: ['left'] });
    expect(await scores()).toEqual({ ada: 1 });
  });

  it('the points for a sample that became secret, when its input is edited', async () => {
    const { where, edit, apply, scores } = await played('grown', {
      ...TWO,
      s: { input: 'S', answer: '8', kind: 'sample' },
    });
    await ada.submit(where, { a: '42', s: '8' });
    await apply(await edit('s', { kind: 'secret' }));
    expect(await edit('s', { input: 'T', answer: '9' })).toBeNull();
    expect(await scores()).toEqual({ ada: 2 });
  });

  it('an input that failed, when points are set on all or its removal is discarded', async () => {
    const inputs = { a: { input: '1', answer: '1' }, bad: { input: 'x', answer: '1' } };
    const { where, select, edit, discard, draft } = await played('failing', inputs, {}, { validator: DIGITS_ONLY });
    await edit('a', { input: 'oops', answer: '1' });
    await changeRules(site, 'failing', { 'remove-validator': 'on' });
    await select({ all: true, points: 5 });
    expect([(await ada.input(where, 'a')).text, (await ada.input(where, 'bad')).status]).toEqual(['1\n', 404]);
    expect((await ada.submit(where, { a: '1' })).outputs[0].score).toBe(5);
    await admin.post('/admin/problems/failing/draft');
    await select({ tests: ['bad'], action: 'remove' });
    await discard(await draft());
    expect((await admin.tests('failing')).bad.state).toBe('failed');
  });

  it('a verdict, when an old input comes back with another answer', async () => {
    const { where, draft, scores } = await played('again');
    await ada.submit(where, { a: '42' });
    await put('again', 'a', { input: 'Z', answer: '7' });
    await admin.tests('again');
    await put('again', 'a', { input: 'A', answer: '24' });
    await admin.tests('again');
    expect([(await draft()).changes.length, await scores()]).toEqual([1, { ada: 1 }]);
  });

  it('a contest that ended under a requirement, when that is lifted', async () => {
    const { where, edit } = await played('lifted', { a: TWO.a }, { rule: 'icpc', end: iso(10) });
    await ada.submit(where, { a: '42' });
    await edit('a', { input: 'Z', answer: '7' });
    await admin.post('/admin/problems/lifted/tests/a/require');
    site.advance(11 * MINUTE);
    await admin.post('/admin/problems/lifted/tests/a/require', { required: 'no' });
    expect((await admin.scoreboard('lifted'))[0].solved).toBe(0);
  });

  it('personal inputs, when an edit would make them shared', async () => {
    await makeGeneratedProblem(site, 'mine');
    await site.newContest('mine', ['mine'], { personalInputs: true });
    await admin.post('/admin/problems/mine/tests/n', multipart({ input: '5' }));
    await admin.tests('mine');
    await settledRejudge(site, 'mine');
    expect((await admin.get('/admin/problems/mine/rejudge')).text).toContain('would go from personal inputs');
  });
});

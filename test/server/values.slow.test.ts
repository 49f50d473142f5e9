import { describe, expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { changeRules, importProblem } from '../support/problems.ts';
import { addTestZip } from '../support/test-zips.ts';
import { makeValuedProblem, ownTests, scoresOn } from '../support/values.ts';

const site = await judgeForFile();
const { admin, stranger } = site;
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));
await Promise.all([
  makeValuedProblem(site, 'high', 'max'),
  makeValuedProblem(site, 'low', 'min'),
  makeValuedProblem(site, 'aimed', 'min', { a: { input: 'A', target: '40' }, b: { input: 'B', target: '0' } }),
]);
const pointsContest = (slug, problems, more) => site.newContest(slug, problems, { rule: 'points', ...more });

describe('a value', () => {
  it.each([
    ['huge', '1000000000000001', '1e15', ['1 ada 1000000000000001', '2 bo 1000000000000000']],
    ['tiny', '2e-9', '1e-9', ['1 ada 2e-9', '2 bo 1e-9']],
  ])('ranks rightly when it is %s', async (slug, more, less, expected) => {
    await pointsContest(slug, ['high']);
    await bo.submit(`${slug}/high`, { a: less });
    expect((await ada.submit(`${slug}/high`, { a: more })).outputs[0].value).toBe(Number(more));
    expect(await scoresOn(stranger, slug)).toEqual(expected);
  });

  it('below zero is valid, and earns no points', async () => {
    await pointsContest('negative', ['high']);
    expect((await ada.submit('negative/high', { a: '-1' })).outputs).toMatchObject([{ value: -1, score: 0 }]);
  });

  it('is called valid, and earns no tick', async () => {
    await pointsContest('words', ['high']);
    await ada.submit('words/high', { a: '1234567', b: '3' });
    const [list, board] = await Promise.all(
      ['submissions', 'scoreboard'].map((page) => ada.get(`/contests/words/${page}`)),
    );
    expect(list.text).toMatch(/Valid.*1,234,570/s);
    expect(board.text.split('<tbody')[1].split('</tbody')[0]).not.toMatch(/[✓★]/);
    expect((await stranger.scoreboard('words'))[0].solved).toBe(1);
  });

  it('needs no points set on the inputs of a zip', async () => {
    await makeValuedProblem(site, 'zipped', 'max', {});
    await addTestZip(admin, 'zipped', { 'a_an_example.in.txt': 'A', 'b_by_the_ocean.in.txt': 'B' });
    await admin.tests('zipped');
    await pointsContest('zipped', ['zipped']);
    const files = [
      ['2002', 'a.txt.out'],
      ['4568819', 'b.txt.out'],
    ];
    await ada.verdictOf(await ada.send('zipped/zipped', { files }));
    expect(await scoresOn(stranger, 'zipped')).toEqual(['1 ada 4570821']);
  });
});

describe('under points, a minimised test case', () => {
  it('is not helped by being left out of a whole submission', async () => {
    await pointsContest('left-out', ['aimed'], { wholeSubmissions: true });
    for (const outputs of [{ a: '40' }, { a: '40', b: '9' }, { a: '30' }]) await ada.submit('left-out/aimed', outputs);
    expect(await ownTests(ada, 'left-out/aimed')).toEqual(['40 of 40: 100', '9 of 0: 0']);
  });

  it('earns its share of the target, and no more than its points', async () => {
    await pointsContest('aimed', [{ slug: 'aimed', weight: 2 }]);
    await ada.submit('aimed/aimed', { a: '80', b: '1' });
    await ada.submit('aimed/aimed', { a: '90' });
    await bo.submit('aimed/aimed', { a: '30', b: '0' });
    expect(await scoresOn(stranger, 'aimed')).toEqual(['1 bo 400', '2 ada 100']);
    expect(await ownTests(ada, 'aimed/aimed')).toEqual(['80 of 30: 100', '1 of 0: 0']);
  });
});

describe('what counts', () => {
  const sendInTurn = async (where, ...uploads) => {
    for (const outputs of uploads) await ada.submit(where, outputs);
    return (await stranger.scoreboard(where.split('/')[0]))[0].score;
  };

  it('under last is the latest valid output, though it was sent before', async () => {
    await pointsContest('last', ['high'], { counts: 'last' });
    expect(await sendInTurn('last/high', { a: '5' }, { a: '3' }, { a: 'bad' })).toBe(3);
    expect(await sendInTurn('last/high', { a: '5' })).toBe(5);
    expect(await sendInTurn('last/high', { a: '3' })).toBe(3);
  });

  it.each([
    ['best', false, 17],
    ['best', true, 11],
    ['last', true, 2],
  ])('under %s, with whole submissions %s, is %d', async (counts, wholeSubmissions, expected) => {
    const slug = `${counts}-${wholeSubmissions}`;
    await pointsContest(slug, ['high'], { counts, wholeSubmissions });
    const uploads = [{ a: '9', b: '1' }, { a: '3', b: '8' }, { a: '2' }, { a: '1', b: 'bad' }];
    expect(await sendInTurn(`${slug}/high`, ...uploads)).toBe(expected);
  });

  it('has no cap unless it is given one, which it can lose', async () => {
    const capOf = async (slug, more) => (await site.newContest(slug, ['high'], more)).outputsPerTestCase;
    expect([await capOf('c1', { rule: 'points' }), await capOf('c2', { rule: 'relative' })]).toEqual([null, null]);
    await admin.api('PATCH', '/contests/c1', { outputsPerTestCase: 1 });
    await ada.submit('c1/high', { a: '1' });
    expect((await ada.send('c1/high', { a: ['2', 'a.out'] })).status).toBe(429);
    await admin.api('PATCH', '/contests/c1', { outputsPerTestCase: null });
    expect((await ada.submit('c1/high', { a: '2' })).value).toBe(2);
  });
});

describe('a picture', async () => {
  await pointsContest('drawn', ['high']);
  const pictureFor = (who, { id }) => who.get(`/submissions/${id}/pictures/a`);

  it("that the checker leaves is its contestant's, and cannot run a script", async () => {
    const sent = await ada.submit('drawn/high', { a: '1 teamimage' });
    const { status, headers } = await pictureFor(ada, sent);
    expect([status, headers.get('content-type')]).toEqual([200, expect.stringContaining('image/svg+xml')]);
    expect(headers.get('content-security-policy')).toMatch(/\bsandbox(;|$)/);
    expect((await pictureFor(bo, sent)).status).toBe(404);
  });

  it('for the judges is for staff alone', async () => {
    const sent = await ada.submit('drawn/high', { a: '2 judgeimage' });
    expect([(await pictureFor(ada, sent)).status, (await pictureFor(admin, sent)).status]).toEqual([404, 200]);
  });

  it('that fails changes no verdict', async () => {
    await makeValuedProblem(site, 'crashing', 'max', { a: 'A' }, { visualiser: ['process.exit(1)', 'draw.js'] });
    await pointsContest('crashing', ['crashing']);
    const { outputs } = await ada.submit('crashing/crashing', { a: '4' });
    expect(outputs).toEqual([{ test: 'a', verdict: 'accepted', score: 4, value: 4, message: '' }]);
  });

  it("of the example's plan comes with its value", async () => {
    await site.newContest('vans', ['vans'], { rule: 'relative' });
    const outputsFor = async (sample) => (await ada.drawn(await ada.submit('vans/vans', { sample }))).outputs;
    expect(await outputsFor('1 2 3\r\n\r\n5 4')).toMatchObject([{ value: 2600, picture: true }]);
    expect(await outputsFor('1 2 3 4\n5')).toMatchObject([
      { verdict: 'wrong-answer', message: 'Line 1: this van carries 15 parcels, and has room for 10.' },
    ]);
  });
});

it('a change of objective is previewed, and turns the ranks round', async () => {
  await makeValuedProblem(site, 'turned', 'max', { a: 'A' });
  await site.newContest('turned', ['turned'], { rule: 'relative' });
  await Promise.all([ada.submit('turned/turned', { a: '10' }), bo.submit('turned/turned', { a: '20' })]);
  const { id } = await changeRules(site, 'turned', { objective: 'min' });
  expect(await scoresOn(stranger, 'turned')).toEqual(['1 bo 100', '2 ada 50']);
  await admin.api('POST', `/problems/turned/rejudge/${id}/apply`);
  expect(await scoresOn(stranger, 'turned')).toEqual(['1 ada 100', '2 bo 50']);
});

it("a package's own objective is honoured", async () => {
  await importProblem(site, 'legacy', {
    'problem.yaml': 'name: Legacy\ntype: scoring\nvalidation: custom score\ngrading: { objective: min }',
    'output_validators/v/v.js':
      "const fs = require('fs'); fs.writeFileSync(process.argv[4] + 'score.txt', fs.readFileSync(0)); process.exit(42)",
    'data/secret/a.in': 'A',
  });
  await site.newContest('legacy', ['legacy'], { rule: 'relative' });
  await Promise.all([ada.submit('legacy/legacy', { a: '10' }), bo.submit('legacy/legacy', { a: '40' })]);
  expect(await scoresOn(stranger, 'legacy')).toEqual(['1 ada 100', '2 bo 25']);
});

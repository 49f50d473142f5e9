// Ways in which a result or an answer could show somewhere else, or a slip could cost one.
import { expect, it } from 'vitest';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, iso } = site;
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));
const TESTS = { sample: { input: 'S', answer: '0', kind: 'sample' }, a: { input: 'A\n', answer: '1\n' } };
await Promise.all(['p', 'q', 'r', 's'].map((slug) => makeProblem(site, slug, { mode: 'exact' }, TESTS)));
const create = (more) =>
  admin.api('POST', '/contests', { slug: 'x', name: 'X', rule: 'icpc', start: iso(0), end: iso(300), ...more });

it('a withheld output is not displaced by its input, nor made later by a sample, and is not judged elsewhere', async () => {
  await site.newContest('archive', ['p'], { end: null });
  await site.newContest('blind', ['p'], { verdicts: 'after-end', end: iso(10) });
  const send = async (test, text) => (await ada.send('blind/p', { [test]: [text, 'o.txt'] })).body;
  await send('a', '1\n');
  await send('sample', '0');
  expect((await send('a', '1\n')).repeated).toBe(true);
  await admin.api('GET', `/submissions/${(await send('a', 'A\n')).id}?wait=30`);
  await expect.poll(async () => (await admin.scoreboard('blind'))[0].solved).toBe(1);
  site.advance(10 * MINUTE);
  expect((await ada.input('archive/p', 'a')).status).toBe(403);
  await admin.api('PATCH', '/contests/blind/results', { thawed: true });
  expect((await ada.input('archive/p', 'a')).status).toBe(200);
});

it("a problem stays closed elsewhere during an extension, in one's own data too", async () => {
  await site.newContest('old', ['q'], { end: null });
  const { id } = await bo.submit('old/q', { a: '1' });
  await site.newContest('new', ['q'], { end: iso(10) });
  await admin.api('PUT', '/contests/new/contestants/bo', { extensions: { q: 60 } });
  const hasOutput = async () =>
    `submissions/${id}/a.out` in (await unzipped((await bo.get('/account/data.zip')).bytes));
  site.advance(20 * MINUTE);
  expect([(await bo.input('old/q', 'a')).status, await hasOutput()]).toEqual([403, false]);
  site.advance(60 * MINUTE);
  expect(await hasOutput()).toBe(true);
});

it('stages that would tell of a frozen verdict, or hand out an input early, are refused', async () => {
  expect((await create({ freeze: iso(10), problems: ['r', { slug: 's', after: ['r'] }] })).text).toContain(
    'frozen verdict',
  );
  const problems = [
    { slug: 'r', opensAt: iso(60) },
    { slug: 's', sameInputsAs: 'r' },
  ];
  expect((await create({ personalInputs: true, problems })).text).toContain('before that opens');
});

it("a format's timers and days follow its changes, and leave with it", async () => {
  const change = async (changes) => (await admin.api('PATCH', '/contests/x', changes)).body;
  const timers = () => site.app.db.column('SELECT seconds FROM attempt_rules');
  const start = '2090-01-08T09:00Z';
  const later = '2090-01-13T09:00Z';
  const end = '2090-02-01T09:00Z';
  await create({ rule: undefined, format: 'code-jam', timeZone: 'UTC', start, end, problems: ['r'] });
  await change({ problems: [{ slug: 'r', verdicts: 'after-end' }] });
  expect(timers()).toEqual([480]);
  await change({ format: 'advent', problems: [{ slug: 'r', verdicts: null }, 's'] });
  await change({ start: later });
  const { sourceRequired, problems } = (await admin.api('GET', '/contests/x')).body;
  expect([timers(), sourceRequired, problems[1].opensAt]).toEqual([[], false, '2090-01-14T09:00:00.000Z']);
});

it('a fault in a folded field opens its fold', async () => {
  const { text } = await admin.post('/admin/new-contest?on=/admin/new-contest%3Fformat=icpc', {
    name: 'Y',
    rule: 'icpc',
    wrongWaitSeconds: '1m',
  });
  expect(text).toMatch(/<details[^>]* open>(?:(?!<\/details).)*Give each wait in whole seconds/s);
});

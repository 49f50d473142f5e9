import { expect, it, vi } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { changeRules, DOUBLES, makeProblem } from '../support/problems.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app, iso } = site;
const ada = await admin.newContestant('ada');
const bo = await admin.newContestant('bo');
const ONE = { one: { input: 'input', answer: 'ok:' } };

/** Makes the disk wait with the first file of a request until `meanwhile` is done, and resolves to the reply. */
async function whileStoring(send, meanwhile) {
  const keep = app.blobs.keep.bind(app.blobs);
  let done;
  const slowDisk = vi.spyOn(app.blobs, 'keep').mockImplementationOnce(async (staged) => {
    done = meanwhile();
    await done.catch(() => {});
    return keep(staged);
  });
  const reply = await send().finally(() => slowDisk.mockRestore());
  expect(done).toBeDefined();
  await done;
  return reply;
}

it('results are not final while an upload that came in time is being stored', async () => {
  await makeProblem(site, 'close', {}, ONE);
  await site.newContest('close', ['close'], { end: iso(10) });
  const states = async () => [
    JSON.parse((await admin.get('/contests/close/results.json')).text).contest.state,
    JSON.parse((await admin.api('GET', '/contests/close/event-feed')).text.trim().split('\n').at(-1)).data.finalized,
  ];
  const zip = await zipOf({ 'one.out': 'ok:'.padEnd(5000) });
  const reply = await whileStoring(
    () => ada.send('close/close', { files: [zip, 'all.zip'] }),
    async () => {
      site.advance(11 * MINUTE);
      expect(await states()).toEqual(['preliminary', null]);
    },
  );
  await ada.verdictOf(reply);
  expect(await states()).toEqual(['final', expect.any(String)]);
  expect((await ada.scoreboard('close'))[0].solved).toBe(1);
});

it.each([
  ['tests', { name: 'two', answer: '1', input: ['2', 'two.in'] }],
  ['rules', { solver: [DOUBLES, 's.js'] }],
])('a problem that is deleted during an upload to its %s is not found', async (part, parts) => {
  await makeProblem(site, part, {}, ONE);
  const reply = await whileStoring(
    () => admin.api('POST', `/problems/${part}/${part}`, multipart(parts)),
    async () => expect((await admin.post(`/admin/problems/${part}/delete`)).status).toBe(303),
  );
  expect(reply.status).toBe(404);
});

it('what a replaced generator was still making is handed to nobody', async () => {
  const generator = (first, ms) => [
    `setTimeout(() => console.log('${first}' + process.argv[2].slice(-8)), ${ms})`,
    'g.js',
  ];
  await makeProblem(site, 'made', { solver: [DOUBLES, 's.js'], generator: generator(1, 1000) });
  await admin.post('/admin/problems/made/generate', { prefix: 'n', count: 1 });
  await admin.tests('made');
  await site.newContest('made', ['made'], { personalInputs: true, contestants: ['ada', 'bo'] });
  await expect.poll(() => app.db.exists("SELECT 1 FROM jobs WHERE kind = 'personal-input'")).toBe(true);
  expect(await changeRules(site, 'made', { generator: generator(2, 0) })).toBeNull();
  await expect.poll(async () => (await admin.api('GET', '/contests/made/inputs')).body.remaining.inputs).toBe(0);
  for (const who of [ada, bo]) expect((await who.input('made/made', 'n')).text).toMatch(/^2/);
});

it("a mask that is slow on one output holds up nobody else's verdict", async () => {
  await makeProblem(site, 'masked', { mode: 'lines', masks: '(\\w+\\s?)+:$' }, ONE);
  await site.newContest('masked', ['masked']);
  const slow = await ada.send('masked/masked', { one: [`${'a'.repeat(61)}!`, 'x'] });
  expect((await bo.submit('masked/masked', { one: 'fine:' })).verdict).toBe('accepted');
  expect((await ada.api('GET', `/submissions/${slow.body.id}`)).body.status).toBe('pending');
  expect((await admin.verdictOf(slow)).outputs).toMatchObject([
    { verdict: 'judge-error', adminMessage: expect.stringContaining('The mask (\\w+\\s?)+:$ took more than') },
  ]);
});

import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { changeRules, DOUBLES, makeProblem } from '../support/problems.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, judge, iso } = site;
const [ada, bo] = [await admin.newContestant('ada'), await admin.newContestant('bo')];
const ONE = { one: { input: 'input', answer: 'ok:' } };

it('results are not final while an upload that came in time is being stored', async () => {
  await makeProblem(site, 'close', {}, ONE);
  await site.newContest('close', ['close'], { end: iso(10) });
  const states = async () => [
    JSON.parse((await admin.get('/contests/close/results.json')).text).contest.state,
    JSON.parse((await admin.api('GET', '/contests/close/event-feed')).text.trim().split('\n').at(-1)).data.finalized,
  ];
  let release;
  const keep = judge.blobs.keep.bind(judge.blobs);
  const slowDisk = vi.spyOn(judge.blobs, 'keep').mockImplementationOnce(async (staged) => {
    await new Promise((resolve) => {
      release = resolve;
    });
    return keep(staged);
  });
  onTestFinished(() => slowDisk.mockRestore());

  const sent = ada.send('close/close', { files: [await zipOf({ 'one.out': 'ok:' }), 'all.zip'] });
  await expect.poll(() => release).toBeDefined();
  site.advance(11 * MINUTE);
  const meanwhile = await states();
  release();
  await ada.verdictOf(await sent);
  expect(meanwhile).toEqual(['preliminary', null]);
  expect(await states()).toEqual(['final', expect.any(String)]);
  expect((await ada.scoreboard('close'))[0].solved).toBe(1);
});

describe('a problem that is deleted during an upload', () => {
  /** Sends all but the last bytes, lets `meanwhile` happen, and resolves to the status. */
  async function interrupted(who, path, parts, meanwhile) {
    const encoded = new Response(multipart(parts));
    const bytes = Buffer.from(await encoded.arrayBuffer());
    const headers = { authorization: `Bearer ${who.token}`, 'content-type': encoded.headers.get('content-type') };
    const upload = request(`${site.url}/api/v1${path}`, { method: 'POST', headers });
    const status = new Promise((resolve) => upload.on('response', (reply) => resolve(reply.resume().statusCode)));
    upload.write(bytes.subarray(0, -100));
    await expect.poll(() => readdirSync(join(site.data, 'tmp')).length).toBeGreaterThan(0);
    await meanwhile();
    upload.end(bytes.subarray(-100));
    return status;
  }

  const long = '// 1\n'.repeat(100_000);
  it.each([
    ['tests', { name: 'two', answer: '1', input: [long, 'two.in'] }],
    ['rules', { solver: [long, 's.js'] }],
  ])('of its %s is not found', async (part, parts) => {
    await makeProblem(site, part, {}, ONE);
    const remove = async () => expect((await admin.post(`/admin/problems/${part}/delete`)).status).toBe(303);
    expect(await interrupted(admin, `/problems/${part}/${part}`, parts, remove)).toBe(404);
  });
});

it('what a replaced generator was still making is handed to nobody', async () => {
  const generator = (first, ms) => [
    `setTimeout(() => console.log('${first}' + process.argv[2].slice(-8)), ${ms})`,
    'g.js',
  ];
  await makeProblem(site, 'made', { solver: [DOUBLES, 's.js'], generator: generator(1, 500) });
  await admin.post('/admin/problems/made/generate', { prefix: 'n', count: 1 });
  await admin.tests('made');
  await site.newContest('made', ['made'], { personalInputs: true, contestants: ['ada', 'bo'] });
  expect(await changeRules(site, 'made', { generator: generator(2, 0) })).toBeNull();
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

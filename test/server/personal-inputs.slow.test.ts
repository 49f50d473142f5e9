import { describe, expect, it } from 'vitest';
import { contestNamed } from '../../server/domain/contests/contests.ts';
import { deleteContest } from '../../server/domain/operations/delete-contest.ts';
import { multipart } from '../support/client.ts';
import { runCommand } from '../support/command.ts';
import { judgeForFile, ON_REDIS } from '../support/judge.ts';
import { applyWaitingDraft, changeRules, DOUBLES, makeGeneratedProblem, SQUARES } from '../support/problems.ts';
import { unzipped, zipOf } from '../support/zip.ts';

const site = await judgeForFile(ON_REDIS);
const { admin } = site;
const ada = await admin.newContestant('ada', { name: 'Ada L' });
const bo = await admin.newContestant('bo', { name: 'Bo K' });
const copies = async (contest) => (await admin.api('GET', `/contests/${contest}/copies`)).body.copies;
const progress = async (contest) => (await admin.api('GET', `/contests/${contest}/inputs`)).body;
const personalContest = (slug, more) =>
  site.newContest(slug, [slug], { personalInputs: true, contestants: ['ada', 'bo'], ...more });

describe('personal Sahara inputs', () => {
  it("differ, are accepted with one's own output, and are rejected and flagged with the other's", async () => {
    await admin.addTest('sahara', 'by-hand', '17 30 1 7 48 54 28 11 22 24 42 44\n0\n');
    await admin.api('DELETE', '/problems/sahara/tests/tricky');
    await personalContest('sahara');
    const inputs = await Promise.all(
      [ada, bo].map(async (who) =>
        unzipped((await who.api('GET', '/contests/sahara/problems/sahara/inputs.zip')).bytes),
      ),
    );
    for (const test of ['small', 'large']) expect(inputs[0][`${test}.in`]).not.toEqual(inputs[1][`${test}.in`]);
    for (const test of ['sample', 'by-hand']) expect(inputs[0][`${test}.in`]).toEqual(inputs[1][`${test}.in`]);
    expect(`${inputs[0]['large.in']}`.trim().split('\n')).toHaveLength(1001);
    expect((await ada.input('sahara/sahara', 'large')).bytes).toEqual(inputs[0]['large.in']);

    const [adas, bos] = await Promise.all(
      inputs.map(async (own) => (await runCommand(['solve', 'problems/sahara'], { input: own['large.in'] })).stdout),
    );
    const copied = await bo.submit('sahara/sahara', { large: adas.replaceAll('\n', '\r\n') });
    expect(copied.outputs).toEqual([{ test: 'large', verdict: 'wrong-answer', score: 0, value: null, message: '' }]);
    expect((await ada.submit('sahara/sahara', { large: bos })).verdict).toBe('wrong-answer');
    expect([
      (await ada.submit('sahara/sahara', { large: adas })).verdict,
      (await bo.submit('sahara/sahara', { large: bos })).verdict,
    ]).toEqual(['accepted', 'accepted']);
    expect(await copies('sahara')).toMatchObject([
      { sender: 'ada', owner: 'bo' },
      { sender: 'bo', owner: 'ada', submission: copied.id },
    ]);
    expect((await admin.get('/admin')).text).toMatch(/Bo K.*right for the input of.*Ada L/s);
  });

  it('names the test case that stays shared, and estimates what is left', async () => {
    const { problems, remaining } = await progress('sahara');
    expect(problems[0].shared).toEqual([{ test: 'by-hand', reason: 'it has no generator recipe' }]);
    expect(remaining).toEqual({ inputs: expect.any(Number), seconds: expect.any(Number), bytes: expect.any(Number) });
    await admin.api('PATCH', '/contests/sahara', { personalInputs: false });
  });
});

describe('personal inputs', () => {
  it('are judged again exactly after a new solver, and a late joiner gets a spare', async () => {
    await makeGeneratedProblem(site, 'twice', { solver: SQUARES });
    await personalContest('twice', { entry: 'open' });
    const twice = async (who) => `${2 * (await who.input('twice/twice', 'n')).text}`;
    const { id } = await ada.submit('twice/twice', { n: await twice(ada) });
    const rejudge = await changeRules(site, 'twice', { solver: [DOUBLES, 's.js'] });
    expect(rejudge.changes).toMatchObject([{ submission: id, after: 'accepted' }]);
    await admin.api('POST', `/problems/twice/rejudge/${rejudge.id}/apply`);
    const late = await admin.newContestant('late');
    expect((await late.submit('twice/twice', { n: await twice(late) })).verdict).toBe('accepted');
  });

  it('are not flagged where answers coincide by chance', async () => {
    await makeGeneratedProblem(site, 'coin', {
      solver: "console.log(require('fs').readFileSync(0, 'utf8') % 2 ? 'odd' : 'even')",
    });
    await personalContest('coin');
    for (const who of [ada, bo]) {
      await who.input('coin/coin', 'n');
      for (const guess of ['odd', 'even']) await who.submit('coin/coin', { n: guess });
    }
    expect(await copies('coin')).toEqual([]);
  });

  it('are withheld where the second solver disagrees, and the admin is told', async () => {
    const zip = await zipOf({
      'problem.yaml': 'name: Split',
      'linejudge.yaml':
        'reference_solver: submissions/accepted/a.js\ngenerator: generators/g.js\nrecipes: { n: { seed: "2" } }',
      'generators/g.js': 'console.log(process.argv[2].slice(0, 6))',
      'submissions/accepted/a.js': DOUBLES,
      'submissions/accepted/b.js': SQUARES,
    });
    await admin.api('POST', '/problems', multipart({ package: [zip, 'split.zip'] }));
    await admin.tests('split');
    await personalContest('split');
    await expect
      .poll(async () => (await progress('split')).problems[0].pools[0].lastFailure)
      .toMatch(/b\.js disagrees with the reference solver/);
    expect((await admin.get('/admin')).text).toMatch(/personal inputs<\/a>\s+of\s+<bdi>split/);
  });

  it('come with the source where the contest asks for it', async () => {
    await admin.api('PATCH', '/contests/twice', { sourceRequired: true });
    await bo.input('twice/twice', 'n');
    expect((await bo.send('twice/twice', { n: ['1', 'x'] })).body.error.code).toBe('source-required');
    const { body } = await bo.send('twice/twice', { n: ['1', 'x'], source: ['print("<b>")', 'solve.py'] });
    expect((await admin.get(`/submissions/${body.id}`)).text).toMatch(/(&quot;|&#34;|")&lt;b&gt;/);
    expect((await ada.get(`/submissions/${body.id}/source`)).status).toBe(404);
  });
});

describe('inputs that nobody has been given', () => {
  const { app } = site;
  const queuedFor = (slug) =>
    app.db.number(
      "SELECT count(*) FROM jobs JOIN problems p ON p.id = problem_id WHERE kind = 'personal-input' AND slug = ?",
      slug,
    );
  const useGenerator = async (slug, text) => {
    await changeRules(site, slug, { generator: [text, 'g.js'] });
    await applyWaitingDraft(site, slug);
  };

  it('are made again if the generator changed while their problem was out of the contest', async () => {
    await makeGeneratedProblem(site, 'mended');
    await personalContest('mended');
    await expect.poll(async () => (await progress('mended')).problems[0].pools[0].spare).toBeGreaterThan(0);
    await admin.api('PATCH', '/contests/mended', { problems: [] });
    await useGenerator('mended', 'console.log(7)');
    await admin.api('PATCH', '/contests/mended', { problems: ['mended'] });
    expect((await ada.input('mended/mended', 'n')).text).toBe('7\n');
  });

  it('are no longer made once their problem is taken out, or their contest is deleted', async () => {
    await makeGeneratedProblem(site, 'stuck');
    // Only a personal input has so long a seed, and its job then stays in the queue.
    await useGenerator('stuck', 'setTimeout(() => console.log(7), process.argv[2].length > 10 ? 60_000 : 0)');
    await personalContest('stuck');
    await expect.poll(() => queuedFor('stuck')).toBe(2);
    await admin.api('PATCH', '/contests/stuck', { name: 'Renamed' });
    expect(queuedFor('stuck')).toBe(2);
    await admin.api('PATCH', '/contests/stuck', { problems: [] });
    expect(queuedFor('stuck')).toBe(0);

    await admin.api('PATCH', '/contests/stuck', { problems: ['stuck'] });
    await expect.poll(() => queuedFor('stuck')).toBe(2);
    const deleted = deleteContest(app, contestNamed(app, 'stuck'));
    expect(queuedFor('stuck')).toBe(0);
    await deleted;
  });
});

import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { openJudge } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { DOUBLES, makeProblem } from '../support/problems.ts';
import { importSleeper, outputsFor, sleeps } from '../support/slow-programs.ts';

const PATIENTLY = { timeout: 40_000, interval: 500 };

describe.each(lacks('Redis') ? ['embedded'] : ['embedded', 'redis'])('on the %s queue', (queue) => {
  let site;
  beforeEach(async () => {
    site = await openJudge({ LINEJUDGE_QUEUE: queue });
  });
  afterEach(() => site.stop());

  const contestants = (...names) => Promise.all(names.map((name) => site.admin.newContestant(name)));
  const pending = async () => (await site.stranger.get('/healthz')).body.pending;
  const overview = async () => (await site.admin.get('/admin')).text.replace(/<[^>]+>/g, '').replace(/\s+/g, ' ');
  async function quickVerdict(who) {
    await importSleeper(site.admin, 'brisk', 0, 1);
    await site.newContest('other', ['brisk']);
    return (await who.verdictOf(await who.send('other/brisk', outputsFor(1)))).verdict;
  }

  it("a checker that sleeps 55 s holds up no other contest's verdict, and the overview names it", async () => {
    await importSleeper(site.admin, 'sleepy', 55, 20);
    await site.newContest('marathon', ['sleepy']);
    const people = await contestants('ada', 'bob', 'cy', 'di');
    for (const who of people) expect((await who.send('marathon/sleepy', outputsFor(20))).status).toBe(202);

    expect(await quickVerdict(people[0])).toBe('accepted');
    expect(await pending()).toBe(4);
    await expect
      .poll(overview, PATIENTLY)
      .toMatch(/Problem sleepy in marathon, since .{10,40}: Judging a submission is slow, with 4 unfinished jobs/);
    expect(await overview()).toContain('Slow programs');
    expect(await overview()).not.toContain('Healthy');
  });

  it('long jobs that fill every slot make way between test cases', async () => {
    await importSleeper(site.admin, 'sleepy', 3, 20);
    const [ada] = await contestants('ada');
    for (const contest of ['c1', 'c2', 'c3', 'c4', 'c5']) {
      await site.newContest(contest, ['sleepy']);
      await ada.send(`${contest}/sleepy`, outputsFor(20));
    }
    expect(await quickVerdict(ada)).toBe('accepted');
    expect(await pending()).toBe(5);
  });

  it.skipIf(lacks('bubblewrap'))(
    "a setter's many slow solvers and Verify hold up nobody else's test cases",
    async () => {
      const [setter] = await contestants('setter');
      await site.admin.api('PATCH', '/users/setter', { role: 'setter' });
      for (const slug of ['s1', 's2', 's3', 's4', 's5', 's6']) {
        await makeProblem({ admin: setter }, slug, { solver: [sleeps(55, 0), 's.js'] });
        for (const name of ['a', 'b'])
          await setter.api('POST', `/problems/${slug}/tests`, multipart({ name, input: name }));
        expect((await setter.post(`/admin/problems/${slug}/verify`)).status).toBe(303);
      }
      const tests = await makeProblem(site, 'brisk', { solver: [DOUBLES, 's.js'] }, { a: '21' });
      expect(tests.a.state).toBe('ready');
      const { body } = await setter.api('GET', '/problems/s1/tests');
      expect(body.tests.map(({ state }) => state)).toEqual(['preparing', 'preparing']);
    },
  );
});

import { describe, expect, it } from 'vitest';
import { findUser } from '../../server/domain/accounts/users.ts';
import { eraseAccount } from '../../server/domain/operations/erase-account.ts';
import { judgeForFile } from '../support/judge.ts';
import { changeRules, DOUBLES, makeProblem } from '../support/problems.ts';

const site = await judgeForFile({ LINEJUDGE_RUN_SECONDS: '4' });
const { admin, app } = site;
const ada = await admin.newContestant('ada');

const DRAWS = "require('fs').writeFileSync(process.argv[4] + 'teamimage.svg', '<svg/>');";
const OUTPUT = "require('fs').readFileSync(0, 'utf8').trim()";

async function warningsOf(slug) {
  let reply;
  const isChecking = async () => {
    reply = (await admin.api('GET', `/problems/${slug}/tests`)).body;
    return reply.checking;
  };
  await expect.poll(isChecking).toBe(false);
  return reply.warnings;
}

async function verifyPage(slug) {
  const page = async () => (await admin.get(`/admin/problems/${slug}/verify`)).text;
  await admin.post(`/admin/problems/${slug}/verify`);
  await expect.poll(page).toContain('id="report"');
  return page();
}

describe('a visualiser that cannot draw a right output is reported by the checkup and by Verify', () => {
  it.each([
    ['crashes', "throw new Error('no ink')", /draw\.js exited with code 1.*no ink/s],
    ['crashes-late', `${DRAWS} process.exit(3)`, /draw\.js exited with code 3/],
    ['hangs', 'setInterval(() => {}, 1000)', /draw\.js ran past the time limit/],
    ['is-idle', '// Nothing yet.', /draw\.js drew nothing/],
    ['overdraws', DRAWS.replace("'<svg/>'", 'Buffer.alloc(5e6)'), /drew nothing.*up to 4 MiB/],
  ])('%s', async (slug, source, cause) => {
    await makeProblem(site, slug, { solver: [DOUBLES, 's.js'], visualiser: [source, 'draw.js'] }, { a: '5' });
    expect(await warningsOf(slug)).toEqual([expect.stringMatching(cause)]);
    const page = await verifyPage(slug);
    expect(page).toMatch(cause);
    expect(page).not.toContain('No faults');
  });
});

describe("a visualiser that fails only on a contestant's output", async () => {
  const visualiser = [`if (${OUTPUT} !== '1') throw new Error('no ink'); ${DRAWS} process.exit(42)`, 'draw.js'];
  const checker = [`process.exit(/^\\d$/.test(${OUTPUT}) ? 42 : 43)`, 'check.js'];
  await makeProblem(site, 'picky', { checker, visualiser }, { a: { input: 'A', answer: '1' } });
  await site.newContest('picky', ['picky'], { feedback: 'diff' });

  it('is not at fault for an output that the checker rejects', async () => {
    await ada.submit('picky/picky', { a: 'bad' });
    expect(await warningsOf('picky')).toEqual([]);
    expect(await verifyPage('picky')).toContain('No faults');
  });

  it('is reported to staff, and not to the contestant', async () => {
    const { id, verdict } = await ada.submit('picky/picky', { a: '7' });
    expect(verdict).toBe('accepted');
    await expect.poll(async () => (await admin.get(`/submissions/${id}`)).text).toContain('no ink');
    for (const page of ['/admin', '/admin/problems/picky', '/admin/contests/picky', '/admin/problems/picky/verify'])
      expect((await admin.get(page)).text).toContain(`Drawing failed for test case a of submission ${id}.`);
    for (const path of [`/submissions/${id}`, '/contests/picky', '/contests/picky/problems/picky'])
      for (const reply of [await ada.get(path), await ada.api('GET', path)]) expect(reply.text).not.toContain('no ink');
  });

  it('is flagged no longer once it is replaced', async () => {
    await changeRules(site, 'picky', { visualiser: [DRAWS, 'draw.js'] });
    expect(await warningsOf('picky')).toEqual([]);
  });

  it('keeps nothing of an erased account, as its words may quote the output', async () => {
    const faults = () => app.db.number('SELECT count(*) FROM visualiser_faults');
    expect(faults()).toBe(1);
    eraseAccount(app, findUser(app, 'admin'), findUser(app, 'ada'));
    expect(faults()).toBe(0);
  });
});

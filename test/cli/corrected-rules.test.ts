import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { checkData } from '../../server/base/storage/check-data.ts';
import { runCommand } from '../support/command.ts';
import { formOn, send } from '../support/forms.ts';
import { scratchFolder } from '../support/judge.ts';
import { openReleasedData, stillAnswers } from '../support/released-data.ts';
import { scoresOn } from '../support/values.ts';
import { unzipped } from '../support/zip.ts';

// `longer` has errors of 2 and 8 under points, and `perfect` errors of 0 and 4 under relative. `held` was released during
// an extension. `course` has an upload 24.5 hours late across a clock change, one after the last step, and a dismissed
// assistant's trial. `stuck` has a late policy and a minimised problem with no target. Nothing is wrong with `plain`.
describe('format 15', async () => {
  const opened = await openReleasedData('test/cli/format-15.zip');
  const { site, bo } = opened;
  const { admin } = site;
  afterAll(() => site.stop());
  stillAnswers(opened);

  const toldOf = async () =>
    [...(await admin.get('/admin')).text.matchAll(/(\w+)#corrections/g)].map(([, slug]) => slug);
  const warningsOf = async (slug) => (await admin.api('GET', `/contests/${slug}`)).body.warnings.join('\n');

  it('is whole', async () => {
    expect(await checkData(site.data)).toMatchObject({ faults: [], lost: [] });
  });

  it('is ranked by the corrected rules', async () => {
    expect(await scoresOn(admin, 'longer')).toEqual(['1 ada 100', '2 bo 25', '3 cy 0']);
    expect(await scoresOn(admin, 'perfect')).toEqual(['1 ada 100', '2 bo 0', '3 cy 0']);
    expect(await scoresOn(admin, 'stuck')).toEqual(['1 bo 80', '2 ada 50', '3 cy 0']);
    const { text } = await admin.api('GET', '/contests/course/gradebook.csv');
    expect(text.match(/"\w+",.*\d/g)).toEqual(['"ada","Ada","Monday",80,80', '"bo","Bo","",0,0', '"cy","Cy","",0,0']);
  });

  it('hides results again that were released during an extension', async () => {
    const { body } = await bo.send('held/q', { a: '1' });
    expect((await bo.api('GET', `/submissions/${body.id}`)).body.status).toBe('withheld');
  });

  it('tells staff of each contest that has changed, with the cause and who has moved', async () => {
    await expect.poll(async () => (await toldOf()).sort()).toEqual(['course', 'held', 'longer', 'perfect', 'stuck']);
    expect(await warningsOf('longer')).toMatch(
      /^A minimised.*\nBo: score 8 → 25, rank 1 → 2\nAda: score 2 → 100, rank 2 → 1$/,
    );
    expect(await warningsOf('perfect')).toBe('Equal points are now ordered by value.\nCy: rank 2 → 3');
    expect(await warningsOf('course')).toMatch(
      /wall clock.*\n.*last late step.*\n.*former staff.*\nAda: score 50 → 80\n/,
    );
    expect(await warningsOf('held')).toContain('released while an extension was running');
  });

  it('lets them dismiss the notice', async () => {
    const home = '/admin/contests/perfect';
    await send(admin, await formOn(admin, home, `${home}/corrections/dismiss`));
    expect([await warningsOf('perfect'), await toldOf()]).toEqual(['', expect.not.arrayContaining(['perfect'])]);
  });

  it('warns of stored settings that are now refused, and still lets the contest be changed', async () => {
    const { status, body } = await admin.api('PATCH', '/contests/stuck', { name: 'Renamed' });
    expect([status, body.warnings.at(-1)]).toEqual([200, expect.stringContaining('Leave the late policy empty')]);
  });
});

describe('the audit of an archive of format 15', () => {
  async function audit(change = (text) => text) {
    const folder = scratchFolder();
    for (const [path, bytes] of Object.entries(await unzipped(readFileSync('test/cli/format-15-archive.zip')))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), path === 'results.json' ? change(`${bytes}`) : bytes);
    }
    return runCommand(['audit', folder]);
  }

  it('names the corrected rule as the cause of its differences', async () => {
    const { code, stdout } = await audit();
    expect(code).toBe(1);
    expect(stdout).toContain('difference: ada: rank comes to 1, but the archive says 2.');
    expect(stdout.match(/^cause: .*/gm)).toEqual([expect.stringContaining('A minimised test case with no target')]);
  });

  it('blames no rule for a ranking that the old rules do not give either', async () => {
    const { stdout } = await audit((text) => text.replace('"rank":3', '"rank":1'));
    expect(stdout).toContain('difference: cy: rank');
    expect(stdout).not.toContain('cause:');
  });
});

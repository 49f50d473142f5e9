import { describe, expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { changeRules, DOUBLES, makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin } = site;
const ada = await admin.newContestant('ada');

const checker = (accepts) => ({
  checker: [`const output = require('fs').readFileSync(0, 'utf8'); process.exit(${accepts} ? 42 : 43)`, 'check.js'],
});
const SOUND = checker("output === '14\\n'");
const SEVEN = { one: { input: '7', answer: '14' } };

async function warningsAt(path) {
  await expect.poll(async () => (await admin.api('GET', path)).body.checking).not.toBe(true);
  return (await admin.api('GET', path)).body.warnings;
}

describe('a faulty program is flagged on its problem and its contests, unasked', () => {
  const cases = [
    ['junk', checker('output'), SEVEN, 'accepts nonsense words'],
    ['nothing', checker("['', '14\\n'].includes(output)"), SEVEN, 'accepts an empty output'],
    ['silence', { solver: ['// Nothing yet.', 's.js'] }, { one: '7' }, 'prints nothing'],
    ...(lacks('C and C++') ? [] : [['syntax', { checker: ['int main( {', 'check.c'] }, SEVEN, 'check.c']]),
  ];
  it.each(cases)('%s', async (slug, programs, tests, warning) => {
    await makeProblem(site, slug, programs, tests);
    expect(await warningsAt(`/problems/${slug}/tests`)).toEqual([expect.stringContaining(warning)]);
    expect((await site.newContest(slug, [slug])).warnings.join()).toContain(warning);
    for (const page of [`/admin/problems/${slug}`, `/admin/contests/${slug}`]) {
      expect((await admin.get(page)).text).toContain(warning);
    }
  });

  it('until it is mended', async () => {
    await changeRules(site, 'junk', SOUND);
    await changeRules(site, 'silence', { solver: [DOUBLES, 's.js'] });
    for (const slug of ['junk', 'silence']) expect(await warningsAt(`/problems/${slug}/tests`)).toEqual([]);
  });

  it('and in the preview of a change, before it counts', async () => {
    await ada.submit('junk/junk', { one: '15' });
    await changeRules(site, 'junk', checker('true'));
    expect(await warningsAt('/problems/junk/rejudge')).toEqual([expect.stringContaining('accepts an empty output')]);
    expect(await warningsAt('/problems/junk/tests')).toEqual([]);
  });
});

import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, iso } = site;
const setter = await admin.newContestant('setter');
await admin.api('PATCH', '/users/setter', { role: 'setter' });
await makeProblem({ admin: setter }, 'p', {}, { a: { input: '1', answer: '1' } });

const PAGE = '/admin/problems/p';
const plain = (html) => html.replace(/<[^>]*>/g, '').replace(/\s+/g, ' ');
const wordsOn = async (who, page = PAGE) => plain((await who.get(page)).text);

describe("a setter's problem", () => {
  it('is said to be in no contest only while that is so', async () => {
    expect(await wordsOn(setter)).toContain('It is in no contest');
    await site.newContest('cup', ['p'], { name: 'The cup' });
    const { text } = await setter.get(PAGE);
    expect(plain(text)).toContain('It is in: The cup (running)');
    expect(text).not.toMatch(/It is in no contest|\/contests\/cup/);
  });

  it('is in unlisted contests that are counted, and named only to those who have them listed', async () => {
    await site.newContest('exam', ['p'], { name: 'Resit exam', unlisted: true, end: iso(10) });
    site.advance(11 * MINUTE);
    await setter.post(`${PAGE}/tests`, multipart({ name: 'b', input: '2', answer: '2' }));
    await setter.tests('p');
    await expect.poll(() => wordsOn(setter)).toContain('do not count in 1 unlisted contest (over)');
    const { text } = await setter.get(PAGE);
    expect(plain(text)).toContain('It is in: The cup (running) 1 unlisted contest (over)');
    expect(text).not.toMatch(/Resit|exam\b/);
    expect(await wordsOn(admin)).toContain('It is in: The cup (running) Resit exam (over)');
  });

  it('has submissions that its setter is neither told are absent, nor led to in vain', async () => {
    for (const name of ['ada', 'bo', 'cy']) await (await admin.newContestant(name)).submit('cup/p', { a: '7' });
    expect(await wordsOn(setter, '/admin/submissions')).toContain('You see only those of the contests');
    await expect.poll(() => wordsOn(setter)).toContain('may be wrong');
    expect((await setter.get(PAGE)).text).not.toMatch(/href="\/submissions\/\d/);
    expect((await admin.get(PAGE)).text).toMatch(/href="\/submissions\/\d/);
  });
});

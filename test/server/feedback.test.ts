import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { judgeForFile, withLineFlipped } from '../support/judge.ts';

const site = await judgeForFile();
const { admin } = site;
const answers = await admin.answers('sahara');
const wrong = withLineFlipped(answers.small, 7);
site.clock.frozenAt = Date.now();
for (const feedback of ['verdict', 'line', 'diff']) await site.newContest(feedback, ['sahara'], { feedback });
const ada = await admin.newContestant('ada');

describe('feedback levels', () => {
  it('verdict says nothing of where', async () => {
    const { outputs } = await ada.submit('verdict/sahara', { small: wrong });
    expect(outputs).toEqual([{ test: 'small', verdict: 'wrong-answer', score: 0, value: null, message: '' }]);
  });

  it("line gives the place and the contestant's own line, but not the answer's", async () => {
    const { id, outputs } = await ada.submit('line/sahara', { small: wrong });
    expect(outputs).toMatchObject([{ line: 7, column: 4, text: wrong.split('\n')[6] }]);
    expect(outputs[0]).not.toHaveProperty('difference');
    expect((await ada.get(`/submissions/${id}`)).text).not.toContain(answers.small.split('\n')[6].slice(3));
  });

  it.each([
    ['at diff', async () => [ada, await ada.submit('diff/sahara', { small: wrong })]],
    ['for a sample', async () => [ada, await ada.submit('verdict/sahara', { sample: '1. MAYBE' })]],
    ['for an admin', async () => [admin, await ada.submit('verdict/sahara', { small: wrong })]],
  ])('the difference is shown %s', async (_when, send) => {
    const [viewer, { id }] = await send();
    const [output] = (await viewer.api('GET', `/submissions/${id}`)).body.outputs;
    expect(output.difference.find((row) => !row.same).answer.text).toMatch(/^\d\. (FREE|TRAPPED)$/);
    expect((await viewer.get(`/submissions/${id}`)).text).toContain('class="difference"');
  });

  it.each(['small', 'tricky', 'large'])('at verdict, wrong answers sent for %s cannot be told apart', async (slot) => {
    const right = answers[slot];
    const others = Object.values(answers).filter((answer) => answer !== right);
    const wrongs = [
      withLineFlipped(right, 1),
      withLineFlipped(withLineFlipped(right, 5), 19),
      withLineFlipped(right, 3).toLowerCase(),
      right.replace(/^20\. .*\n/m, ''),
      `debug\n${right}`,
      ...others,
    ];
    // Trailing blanks make the sizes equal, since a contestant is shown their own file's size.
    const size = Math.max(...wrongs.map((text) => text.length));
    const seen = new Set();
    for (const [index, text] of wrongs.entries()) {
      const contest = `${slot}-${index}`;
      await site.newContest(contest, ['sahara'], { name: 'Cup' });
      const { id, verdict } = await ada.submit(`${contest}/sahara`, { [slot]: text.padEnd(size) });
      expect(verdict).toBe('wrong-answer');
      const shared = [`/submissions/${id}`, `/contests/${contest}/problems/sahara`, `/contests/${contest}/scoreboard`];
      const replies = await Promise.all([
        ...[...shared, `/contests/${contest}`, `/contests/${contest}/submissions`].map((path) => ada.get(path)),
        ...shared.map((path) => ada.api('GET', path)),
      ]);
      expect(replies.map(({ status }) => status)).toEqual(Array(8).fill(200));
      const ownId = new RegExp(`(submissions/|Submission |No\\. |"id":)${id}\\b`, 'g');
      const ownHash = createHash('sha256').update(text.padEnd(size)).digest('hex');
      const shown = replies.map(({ text }) => text).join();
      seen.add(shown.replaceAll(contest, 'CONTEST').replace(ownId, '$1ID').replaceAll(ownHash, 'HASH'));
    }
    expect(seen.size).toBe(1);
  });

  it("keeps secret answers and other people's submissions from a contestant", async () => {
    const bo = await admin.newContestant('bo');
    const { id } = await ada.submit('diff/sahara', answers);
    expect((await bo.api('GET', `/submissions/${id}`)).status).toBe(404);
    expect((await bo.get(`/submissions/${id}/outputs/small`)).status).toBe(404);
    expect((await bo.get('/contests/diff/problems/sahara/tests/small/answer')).status).toBe(403);
    expect((await bo.get('/contests/diff/problems/sahara/tests/sample/answer')).status).toBe(200);
  });
});

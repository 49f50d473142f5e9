import { expect, it } from 'vitest';
import { countedSize } from '../../server/domain/contests/stored-outputs.ts';
import { makeHeuristicProblem, outputsFor } from '../support/heuristic.ts';
import { judgeForFile, openJudge } from '../support/judge.ts';

const site = await judgeForFile({ LINEJUDGE_STORED_OUTPUTS: '20' });
const { admin } = site;

it('refuses the upload that would pass the limit on outputs, and keeps answering repeats', async () => {
  await site.newContest('cup', ['sahara']);
  const ada = await admin.newContestant('ada');
  const bo = await admin.newContestant('bo');
  const send = (who, text) => who.send('cup/sahara', { small: [text, 'x'] });
  const first = await send(ada, '1');
  const second = await send(ada, '2');
  const third = await send(ada, '3');
  expect([first.status, second.status, third.status]).toEqual([202, 202, 413]);
  expect(third.body.error).toMatchObject({ code: 'storage-full', message: expect.stringContaining('limit of 20.') });
  expect(third.body.error.message).toContain('Each upload counts as at least 10.');
  expect((await send(ada, '1')).body.id).toBe(first.body.id);
  expect((await send(bo, '3')).status).toBe(202);
});

it('counts a small upload by what it costs to score', () => {
  expect([countedSize(1, 3), countedSize(40, 40), countedSize(1, 1000)]).toEqual([10, 40, 100]);
});

it('tells organisers and contestants beforehand where few uploads fit, and only there', async () => {
  const roomy = await openJudge({ LINEJUDGE_STORED_OUTPUTS: '612' });
  await makeHeuristicProblem(roomy, 'twelve', 12);
  await makeHeuristicProblem(roomy, 'twenty', 20);
  await roomy.newContest('cup', ['twelve', 'twenty'], { rule: 'relative' });
  const { text } = await roomy.admin.get('/admin/contests/cup');
  expect(text).toContain('twenty has so many test cases that a contestant can send all their outputs only 30 times.');
  expect(text).not.toContain('twelve has so many');
  const ada = await roomy.admin.newContestant('ada');
  const room = async () => /room for (\d+) more/.exec((await ada.get('/contests/cup/problems/twelve')).text)?.[1];
  expect(await room()).toBeUndefined();
  await ada.submit('cup/twelve', outputsFor(12, 5));
  expect(await room()).toBe('50');
  await roomy.stop();
});

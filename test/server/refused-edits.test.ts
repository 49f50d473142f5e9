import { expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { DOUBLES, makeProblem, settledRejudge } from '../support/problems.ts';

const site = await judgeForFile();
const { admin } = site;

/** A problem whose test case `a` has had its answer edited to one that the solver contradicts. */
async function withRefusedAnswer(slug) {
  await makeProblem(site, slug, { solver: [DOUBLES, 's.js'] }, { a: { input: '5', answer: '10' }, b: '6' });
  const home = `/admin/problems/${slug}`;
  const edit = async (test, fields) => {
    await admin.post(`${home}/tests/${test}`, multipart(fields));
    return (await admin.tests(slug))[test];
  };
  expect((await edit('a', { answer: '11' })).state).toBe('failed');
  return { home, edit };
}

async function expectNoTrace(slug) {
  expect((await admin.tests(slug)).a).toEqual({ name: 'a', kind: 'secret', state: 'ready', message: '' });
  expect((await admin.get(`/admin/problems/${slug}/tests/a/answer`)).text).toBe('10\n');
}

it.each([
  ['the same answer', 'a', { answer: '11' }],
  ['another wrong answer', 'a', { answer: '12' }],
  ['a sound edit', 'a', { answer: '10', points: '2' }],
  ['an edit of another test case', 'b', { points: '2' }],
])('a refused answer goes when a draft with %s is discarded', async (name, test, fields) => {
  const slug = name.replaceAll(' ', '-');
  const { home, edit } = await withRefusedAnswer(slug);
  await admin.post(`${home}/draft`);
  await edit(test, fields);
  await admin.post(`${home}/rejudge/${(await settledRejudge(site, slug)).id}/cancel`);
  await expectNoTrace(slug);
});

it('a refused answer goes when the edit that followed it is discarded', async () => {
  const { home, edit } = await withRefusedAnswer('twice');
  await admin.post(`${home}/draft`);
  await edit('a', { answer: '12' });
  await admin.post(`${home}/tests/a/discard`);
  await expectNoTrace('twice');
});

it('a refused answer goes when the answer is typed back as it was, beside an edit in the draft', async () => {
  const { home, edit } = await withRefusedAnswer('back');
  await admin.post(`${home}/draft`);
  await edit('a', { answer: '12' });
  await edit('a', { answer: '10' });
  await expectNoTrace('back');
});

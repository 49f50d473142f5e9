import { expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile();
const { admin } = site;

it("staff download each contestant's counting source files, in a folder for each", async () => {
  await makeProblem(site, 'p', {}, { a: { input: '1', answer: '1' }, b: { input: '2', answer: '2' } });
  await site.newContest('week', ['p'], { rule: 'points', sourceRequired: true });
  const [ada, bo, helper] = await Promise.all(['ada', 'bo', 'helper'].map((name) => admin.newContestant(name)));
  const send = async (who, test, output, source) =>
    who.verdictOf(await who.send('week/p', { [test]: [output, 'o'], source }));
  await send(ada, 'a', '1', ['for a', 'main.py']);
  await send(ada, 'b', '2', ['for b', 'main.py']);
  await send(ada, 'b', '9', ['broken', 'main.py']);
  const { id } = await send(bo, 'a', '1', ['copied', 'x.py']);
  await admin.api('PUT', `/submissions/${id}/set-aside`, { reason: 'Copied' });
  await send(bo, 'a', '7', ['own', '..:a?.py']);

  const filesFor = async (who, query = '') => {
    const files = await unzipped((await who.api('GET', `/contests/week/sources.zip${query}`)).bytes);
    return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, `${bytes}`]));
  };
  expect(await filesFor(admin, '?problem=p')).toEqual({
    'ada/main.py': 'for b',
    'ada/1-main.py': 'for a',
    'bo/_a_.py': 'own',
    'info.csv': expect.stringMatching(/^"?filename.*\n"?ada\/main\.py/s),
  });
  await admin.api('PUT', '/contests/week/contestants/bo', { group: 'B' });
  await admin.api('PUT', '/contests/week/staff/helper', { role: 'assistant', groups: ['B'] });
  expect(Object.keys(await filesFor(helper))).toEqual(['p/bo/_a_.py', 'p/info.csv']);
});

import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const ada = await site.admin.newContestant('ada');
const same = { input: 'In', answer: '1' };
await makeProblem(
  site,
  'p',
  {},
  { sample: { ...same, kind: 'sample' }, a: same, b: same, c: { input: 'In', answer: '2' } },
);
await site.newContest('cup', ['p'], { rule: 'points' });
const verdictsOf = ({ outputs }) => outputs.map(({ test, verdict }) => `${test} ${verdict}`);

function tarGz(entries) {
  const tar = pack();
  for (const [header, text] of entries) tar.entry(header, text);
  tar.finalize();
  return buffer(tar).then(gzipSync);
}

it('one output answers the secret test cases with the same input and answer, unless they get their own', async () => {
  expect(verdictsOf(await ada.submit('cup/p', { a: '1' }))).toEqual(['a accepted', 'b accepted']);
  expect(verdictsOf(await ada.submit('cup/p', { a: '7', b: '1' }))).toEqual(['a wrong-answer', 'b accepted']);
  expect(verdictsOf(await ada.submit('cup/p', { a: '8' }))).toEqual(['a wrong-answer']);
  expect(verdictsOf(await ada.submit('cup/p', { sample: '1' }))).toEqual(['sample accepted']);
});

it('outputs may come as a .tar.gz, but not as links or cut short', async () => {
  const send = (bytes) => ada.send('cup/p', { files: [bytes, 'all.tar.gz'] });
  const whole = await tarGz([
    [{ name: './out/', type: 'directory' }],
    [{ name: './out/._c.out' }, 'x'],
    [{ name: './out/c.out' }, '2'],
  ]);
  expect(verdictsOf(await ada.verdictOf(await send(whole)))).toEqual(['c accepted']);
  expect((await send(await tarGz([[{ name: 'c.out', type: 'symlink', linkname: 'a.out' }]]))).text).toContain(
    'is a link',
  );
  expect((await send(whole.subarray(0, -30))).text).toContain('cannot be unpacked');
});

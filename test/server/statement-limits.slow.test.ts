import { expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { zipOf } from '../support/zip.ts';

const { admin } = await judgeForFile();
const tex = String.raw;
const REPEATED_MACRO = tex`$\def\a{${'x'.repeat(2000)}}${tex`\a`.repeat(990)}$`;

const save = (statement) => admin.post('/admin/problems/sahara/statement', multipart({ title: 'Sahara', statement }));

it.each([
  ['a macro that is repeated', REPEATED_MACRO, /limit of 50 macro expansions/],
  [
    'macros that multiply their arguments',
    tex`$\def\b#1{\b{#1}#1}\def\a#1{\b{${'#1'.repeat(60)}}}\def\c#1{\a{${'#1'.repeat(40)}}}\c{${'x'.repeat(20)}}$`,
    /limit of (256 MiB|10 s)/,
  ],
  ['many formulas', '$x$ '.repeat(40_000), /limit of 2,000,000 characters of HTML/],
  [
    'a formula that needs no end of memory',
    tex`$$\begin{alignedat}{999999999}a\end{alignedat}$$`,
    /limit of (256 MiB|10 s)/,
  ],
])('a statement with %s is not saved', async (_what, statement, message) => {
  const { status, text } = await save(statement);
  expect([status, /id="statement-error">([^<]*)/.exec(text)?.[1]]).toEqual([413, expect.stringMatching(message)]);
});

it('a modest macro is still expanded', async () => {
  expect((await save(tex`$\def\twice#1{#1#1}\twice{y}$`)).status).toBe(303);
  expect((await admin.get('/admin/problems/sahara/statement')).text).toContain('<mi>y</mi><mi>y</mi>');
});

it('a stored statement past a limit is shown as its source, with the reason', async () => {
  const zip = await zipOf({
    'problem.yaml': 'name: Macros\n',
    'statement/problem.en.md': `Add them. ${REPEATED_MACRO}`,
    'data/secret/1.in': '1\n',
    'data/secret/1.ans': '1\n',
  });
  await admin.api('POST', '/problems', multipart({ package: [zip, 'macros.zip'] }));
  const { text } = await admin.get('/admin/problems/macros/statement');
  expect(text.length).toBeLessThan(50_000);
  expect(text).toMatch(/too large to be shown as a page.*macro expansions.*<pre class="wrapped">Add them/s);
});

import { expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { importProblem } from '../support/problems.ts';

const site = await judgeForFile();
const CODES = ['en', 'zh-CN', 'zh-TW', 'pt-BR', 'pt-PT', 'sr', 'sr-Latn'];
await importProblem(site, 'p', {
  'problem.yaml': 'name: P\n',
  ...Object.fromEntries(CODES.map((code) => [`statement/problem.${code}.md`, `Written in ${code}.`])),
  'statement/problem.ar.md': '$n$ هو عدد الأسطر. اطبع `IMPOSSIBLE` أو $\\max(a, b)$.',
  'statement/problem.fa.md': 'YES یا NO',
  'data/secret/a.in': '1\n',
  'data/secret/a.ans': '1\n',
});
await site.newContest('cup', ['p'], { description: '`sum` هي المسألة الأولى' });

async function pageFor(languages, picked, path = '/contests/cup/problems/p') {
  const cookie = `${site.admin.cookie}${picked ? `; linejudge_language=${picked}` : ''}`;
  return (await fetch(site.url + path, { headers: { cookie, 'accept-language': languages } })).text();
}

it.each([
  ['zh-HK,zh;q=0.9', '', 'zh-TW'],
  ['zh-Hant', '', 'zh-TW'],
  ['zh-SG', '', 'zh-CN'],
  ['zh', '', 'zh-CN'],
  ['en,zh-HK;q=0.5', 'zh', 'zh-TW'],
  ['zh-HK', 'en', 'en'],
  ['pt-pt', '', 'pt-PT'],
  ['sr-ME', '', 'sr-Latn'],
  ['*,x-y-z,sv', '', 'en'],
])('a browser that asks for %s, with "%s" picked, gets the statement in %s', async (languages, picked, code) =>
  expect(await pageFor(languages, picked)).toContain(`Written in ${code}.`),
);

it('a text runs as its language or most of its words do, whatever it starts with', async () => {
  expect(await pageFor('ar')).toContain('<div lang="ar" dir="rtl">');
  expect(await pageFor('fa')).toContain('<div lang="fa" dir="rtl">');
  expect(await pageFor('ar', '', '/contests/cup/problems/p?language=en')).toContain('<div lang="en" dir="ltr">');
  expect(await pageFor('en', '', '/contests/cup')).toContain('<div dir="rtl"><p><code>sum');
  const previewOf = async (statement) =>
    (await site.admin.post('/admin/statement-preview', { statement, format: 'markdown', problem: '' })).body.html;
  expect(await previewOf('$x$ הוא מספר')).toMatch(/^<div dir="rtl">/);
  expect(await previewOf('سلام is a greeting')).toMatch(/^<div dir="ltr">/);
});

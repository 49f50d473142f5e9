import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { formOn, send } from '../support/forms.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { unzipped, zipOf } from '../support/zip.ts';
import { ITALIAN, POLYGON, TERRY, TPS, TPS_EXPORT } from './packages/layout-samples.ts';
import { newFolder, writeFolder } from './packages/packages.ts';

const site = await judgeForFile();
const { admin } = site;
const ada = await admin.newContestant('ada');

async function load(slug, zip, more) {
  const reply = await admin.api('POST', '/problems', multipart({ package: [zip, `${slug}.zip`] }));
  expect(reply.body).toMatchObject({ slug });
  expect(Object.values(await admin.tests(slug)).filter(({ state }) => state !== 'ready')).toEqual([]);
  await site.newContest(slug, [slug], { rule: 'points', feedback: 'diff', ...more });
}
const exported = async (slug) => (await admin.api('GET', `/problems/${slug}/package.zip`)).bytes;
const typed = (type, groups) => ({
  ...ITALIAN,
  'task.yaml': `${ITALIAN['task.yaml']}n_input: 3\nscore_type: ${type}\nscore_type_parameters: ${groups}\n`,
});

const PERCENT = {
  ...POLYGON,
  'problem.xml': POLYGON['problem.xml']
    .replace('<judging', '<judging treat-points-from-checker-as-percent="true"')
    .replace('complete-group', 'each-test'),
  'files/check.js': `// As testlib's quitp ends.
console.error('points ' + require('fs').readFileSync(process.argv[3], 'utf8'));
process.exit(7);`,
};

it.each([
  [
    'percent',
    PERCENT,
    [
      [{ '03.out': '20' }, 3],
      [{ '03.out': '101' }, 3],
      [{ '03.out': '100' }, 15],
    ],
  ],
  [
    'tps',
    TPS,
    [
      [{ 'output_01.txt': '2' }, 40],
      [{ '02.out': '40 0.5' }, 70],
    ],
  ],
  [
    'tps-export',
    TPS_EXPORT,
    [
      [{ '01.out': '2' }, 0],
      [{ '02.out': ' 4 \n\n' }, 100],
    ],
  ],
  [
    'italian',
    ITALIAN,
    [
      [{ 'output_000.txt': '2', 'output_002.txt': '6' }, 70],
      [{ 'output1.txt': '4 0.5' }, 85],
    ],
  ],
  ['mul', typed('GroupMul', '[[80, 2], [20, 1]]'), [[{ '000': '2 0.5', '001': '4 0.25', '002': '6' }, 30]]],
  [
    'threshold',
    typed('GroupThreshold', '[[80, "00[01]", 3], [20, "002", 3]]'),
    [[{ '000': '2 3', '001': '4 1.5', '002': '6 4' }, 80]],
  ],
  [
    'polygon',
    POLYGON,
    [
      [{ '02.out': '4', '04.out': '8' }, 0],
      [{ '03.out': '6' }, 100],
    ],
  ],
])('%s scores as at home, and so does its export', async (name, files, uploads) => {
  await load(name, await zipOf(files));
  await load(`${name}-again`, await exported(name));
  for (const slug of [name, `${name}-again`]) {
    for (const [outputs, score] of uploads) {
      await ada.verdictOf(
        await ada.send(`${slug}/${slug}`, { files: Object.entries(outputs).map(([file, text]) => [text, file]) }),
      );
      expect([slug, (await ada.scoreboard(slug))[0].score]).toEqual([slug, score]);
    }
  }
});

it('a Terry task gives each their own input, and tells of each case without its answer', async () => {
  await load('terry', await zipOf(TERRY), { personalInputs: true });
  await load('terry-again', await exported('terry'), { personalInputs: true });
  for (const where of ['terry/terry', 'terry-again/terry-again']) {
    const seed = Number.parseInt((await ada.input(where, 'input')).text, 10);
    expect([seed > 1, seed < 2 ** 31]).toEqual([true, true]);
    const [output] = (await ada.submit(where, { input: `${2 * seed} 3` })).outputs;
    expect(output).toMatchObject({ score: 4, message: '1 of 2 cases are right.\nCase #2: wrong' });
  }
});

it('keeps a statement in each language, also through an export and an edit', async () => {
  await admin.post(
    '/admin/problems/polygon/statement',
    multipart({ title: 'Twice', format: 'html', statement: '<p>Edited</p>' }),
  );
  const page = async (slug, query = '') => (await ada.get(`/contests/${slug}/problems/${slug}${query}`)).text;
  expect(await page('polygon-again')).toMatch(
    /href="\?language=ru">русский.*<p>Find <span class="katex">.*files\/a\.png/s,
  );
  for (const slug of ['polygon', 'polygon-again'])
    expect(await page(slug, '?language=ru')).toContain('Удвойте <code>n</code>');
});

it("shows a package's own example, and judges the sample by the jury's answer", async () => {
  const example = { 'statements/russian/example.01': '1\r\n', 'statements/russian/example.01.a': '<even>\r\n' };
  await load('shown', await zipOf({ ...POLYGON, ...example }));
  await load('shown-again', await exported('shown'));
  for (const slug of ['shown', 'shown-again']) {
    expect((await ada.get(`/contests/${slug}/problems/${slug}`)).text).toContain('&lt;even&gt;');
    expect((await ada.submit(`${slug}/${slug}`, { 'sample-01': '2' })).outputs[0].verdict).toBe('accepted');
  }
});

it('imports each problem of a contest, and asks before one that would score otherwise', async () => {
  const inFolder = (folder, files) =>
    Object.entries(files).map(([path, text]) => [`final/day1/${folder}/${path}`, text]);
  const doubtful = { ...TPS_EXPORT, 'subtasks/02-none.json': '{"score": 5, "testcases": []}' };
  const zip = await zipOf(
    Object.fromEntries(
      [inFolder('a', TPS_EXPORT), inFolder('b', doubtful), inFolder('c', { 'problem.json': '{' })].flat(),
    ),
  );
  const report = (await admin.post('/admin/import-problem', multipart({ package: [zip, 'final.zip'] }))).headers.get(
    'location',
  );
  expect((await admin.get(report)).text).toMatch(/1 of 3 problems imported.*none has no test cases.*not valid JSON/s);
  await send(admin, await formOn(admin, report, '/admin/import-problem/confirm'));
  expect((await admin.get(report)).text).toContain('2 of 3 problems imported');
});

describe.skipIf(lacks('Python'))("an export's checker speaks the ICPC protocol", () => {
  it.each([
    ['italian', '3', '6', 42, null],
    ['italian', '3', '6 0.25', 42, '0.25'],
    ['italian', '3', '7', 43, null],
    ['polygon', '3', '6', 42, null],
    ['polygon', '3', '7', 43, null],
    ['percent', '3', '20', 42, '0.2'],
    ['terry', '3 1', '6 0', 42, '0.5'],
  ])('%s: %s, %s', async (slug, given, input, code, share) => {
    const folder = writeFolder({ ...(await unzipped(await exported(slug))), in: given, ans: '6' });
    const run = join(folder, slug, 'output_validator/run');
    const feedback = newFolder();
    chmodSync(run, 0o755);
    expect(spawnSync(run, ['in', 'ans', `${feedback}/`], { cwd: folder, input }).status).toBe(code);
    if (share) expect(readFileSync(join(feedback, 'score_multiplier.txt'), 'utf8')).toBe(share);
  });
});

it.skipIf(lacks('Python', 'C and C++'))(
  'runs an Italian validator, and a solution that reads and writes files',
  async () => {
    const files = {
      'task.yaml': 'name: files\n',
      'gen/GEN': '4\n11\n',
      'gen/generatore.js': ITALIAN['gen/generatore.js'],
      'gen/valida.py': 'import sys\nfrom limiti import MOST\nassert int(open(sys.argv[1]).read()) <= MOST\n',
      'gen/limiti.py': 'MOST = 10\n',
      'sol/soluzione.c': `#include <stdio.h>
int main() { int n; freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout); scanf("%d", &n); printf("%d", 2 * n); }`,
    };
    await admin.api('POST', '/problems', multipart({ package: [await zipOf(files), 'files.zip'] }));
    expect((await admin.tests('files'))['001'].message).toMatch(/not valid.*AssertionError/s);
    await admin.api('DELETE', '/problems/files/tests/001');
    await expect.poll(() => admin.answers('files')).toEqual({ '000': '8' });
  },
);

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { changeRules, importProblem, makeProblem } from '../support/problems.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile({ LINEJUDGE_RUN_SECONDS: '5' });
const { admin } = site;
const ada = await admin.newContestant('ada');
const folder = mkdtempSync(join(tmpdir(), 'scorers-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** It runs the output as a script, so that each test says what the scorer does. Junk makes it crash. */
const OBEDIENT = `const fs = require('fs');
if (process.argv.length !== 4) console.log('Usage: vis input output');
else eval(/^[a-z].*[(]/.exec(fs.readFileSync(process.argv[3], 'utf8'))?.input ?? 'throw 1');`;

const tryOutput = async (slug, output, more = {}) =>
  (await admin.api('POST', `/problems/${slug}/try-output`, multipart({ test: 'a', output, ...more }))).body;

async function warningsOf(slug) {
  const read = async () => (await admin.api('GET', `/problems/${slug}/tests`)).body;
  await expect.poll(async () => (await read()).checking, { timeout: 60_000 }).toBe(false);
  return (await read()).warnings;
}

const importing = async (files, more = {}) =>
  admin.api('POST', '/problems', multipart({ package: [await zipOf(files), 'sent.zip'], ...more }));

describe('a checker that prints a score', async () => {
  await makeProblem(site, 'vis', { checker: [OBEDIENT, 'vis.js'], protocol: 'prints-score' }, { a: 'A' });
  await site.newContest('ahc', ['vis'], { rule: 'points' });

  it.each([
    ['console.log("Score = 5822900")', 'accepted', 5822900],
    ['console.log("3\\nscore=  -2.5e1 \\r\\nDone in 4 s")', 'accepted', -25],
    ['console.log("x\\n".repeat(1e6) + 7)', 'accepted', 7],
    ['console.log("Checking"); console.error("Score = 9")', 'accepted', 9],
    ['console.log(4); console.error(9)', 'accepted', 4],
    ['console.log("Score = 0")', 'wrong-answer', null],
    ['console.log(5); process.exit(101)', 'wrong-answer', null],
    ['process.abort()', 'wrong-answer', null],
    ['console.log("Fine")', 'judge-error', null],
    ['process.exit(127)', 'judge-error', null],
    ['for (;;);', 'judge-error', null],
  ])('that does %s gives %s', { timeout: 120_000 }, async (output, verdict, value) => {
    expect(await tryOutput('vis', output)).toMatchObject({ verdict, value });
  });

  it('is sound although it crashes on junk, and records nothing of a trial', async () => {
    expect(await warningsOf('vis')).toEqual([]);
    expect(site.app.db.number('SELECT count(*) FROM submissions')).toBe(0);
  });

  it('has its crashes counted on the overview, and keeps its words from contestants', async () => {
    for (const a of ['console.log("the secret"); throw 1', 'junk']) {
      const { verdict, outputs } = await ada.submit('ahc/vis', { a });
      expect([verdict, outputs[0].message]).toEqual(['wrong-answer', expect.stringContaining('could not read this')]);
      expect(JSON.stringify(outputs)).not.toContain('secret');
    }
    expect((await admin.get('/admin')).text).toContain('has crashed on 2 outputs');
  });

  it.each([
    ['vis.html', '<html><body><svg width="1"><svg/><g></g></svg></body></html>'],
    ['out.svg', '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" width="1"><svg/><g></g></svg>'],
  ])('leaves its picture in %s', async (name, content) => {
    const { id } = await ada.submit('ahc/vis', {
      a: `fs.writeFileSync('${name}', ${JSON.stringify(content)}); console.log(1)`,
    });
    const { text } = await ada.api('GET', `/submissions/${id}/pictures/a`);
    expect(text).toBe('<svg xmlns="http://www.w3.org/2000/svg" width="1"><svg/><g></g></svg>');
  });

  it('may have a valid 0, which a draft can be tried with, and which an export keeps', async () => {
    await admin.api('POST', '/problems/vis/rules?draft=keep', multipart({ zeroIsValid: 'true' }));
    expect((await tryOutput('vis', 'console.log(0)')).verdict).toBe('wrong-answer');
    expect((await tryOutput('vis', 'console.log(0)', { by: 'draft' })).verdict).toBe('accepted');
    const page = await admin.post(
      '/admin/problems/vis/try-output',
      multipart({ test: 'a', output: 'console.log("<b>\\n8")' }),
    );
    expect(page.text).toMatch(/Value: 8.*vis\.js input output.*exited with code 0.*&lt;b&gt;/s);

    await makeProblem(
      site,
      'zero',
      { checker: [OBEDIENT, 'vis.js'], protocol: 'prints-score', zeroIsValid: 'true', objective: 'min' },
      { a: 'A' },
    );
    const { bytes } = await admin.api('GET', '/problems/zero/package.zip');
    await admin.api('POST', '/problems', multipart({ package: [bytes, 'zero.zip'], slug: 'again' }));
    await admin.tests('again');
    expect(await tryOutput('again', 'console.log(0)')).toMatchObject({ verdict: 'accepted', value: 0 });
  });

  it.skipIf(lacks('Python')).each([
    ['import numpy_that_is_missing', 'ModuleNotFoundError'],
    ['print 5 +', 'SyntaxError'],
    ['raise ImportError("broken\\nin two lines")', 'ImportError'],
  ])('that cannot start, for %s, blames no output', async (source, cause) => {
    const slug = cause.toLowerCase();
    await makeProblem(site, slug, { checker: [source, 'score.py'], protocol: 'prints-score' }, { a: 'A' });
    expect(await tryOutput(slug, '1')).toMatchObject({
      verdict: 'judge-error',
      message: expect.stringContaining(cause),
    });
  });
});

describe('a checker of another kind than it is set to', () => {
  it('is not suspected of one that only says OK before its score', async () => {
    const source =
      "console.log('OK\\nScore = ' + Number(require('fs').readFileSync(process.argv[3], 'utf8') === '7\\n'))";
    await makeProblem(
      site,
      'polite',
      { checker: [source, 'c.js'], protocol: 'prints-score' },
      { a: { input: 'A', answer: '7' } },
    );
    expect(await warningsOf('polite')).toEqual([]);
  });

  it.each([
    ['prints-score', 'icpc', "if (process.argv.length === 4) console.log('Score = 0'); else console.log('Usage')"],
    ['tcframe', 'icpc', "console.log('WA')"],
    ['icpc', 'prints-score', 'process.exit(43)'],
    ['cms', 'prints-score', "console.log(0); console.error('translate:wrong')"],
  ])('is found to be %s, and not %s', async (kind, protocol, source) => {
    const slug = `is-${kind}`;
    await makeProblem(site, slug, { checker: [source, 'c.js'], protocol }, { a: 'A' });
    expect((await warningsOf(slug))[0]).toContain(`or ${kind} in linejudge.yaml`);
    expect((await admin.get(`/admin/problems/${slug}/rules`)).text).toMatch(new RegExp(`value="${kind}" selected`));
    expect((await tryOutput(slug, '1')).suggestedProtocol).toBe(kind);
    await changeRules(site, slug, { protocol: kind });
    expect(await warningsOf(slug)).toEqual([]);
  });
});

it.skipIf(lacks('C and C++', 'Python')).each(['py', 'js', 'cpp'])(
  'the template checker.%s works as it is',
  async (type) => {
    const { text } = await admin.get(`/admin/templates/checker.${type}`);
    await makeProblem(
      site,
      `t-${type}`,
      { checker: [text, `checker.${type}`] },
      { a: { input: 'A', answer: '1 2 3' } },
    );
    expect(await warningsOf(`t-${type}`)).toEqual([]);
    expect((await tryOutput(`t-${type}`, '3\n1 2')).verdict).toBe('accepted');
    expect((await tryOutput(`t-${type}`, '3 1 1')).message).toBe('The output has a wrong word.');
  },
);

describe.skipIf(lacks('C and C++'))('a binary', () => {
  const build = (name, source, ...flags) => {
    execFileSync('gcc', ['-x', 'c', '-', '-o', join(folder, name), ...flags], { input: source });
    return readFileSync(join(folder, name));
  };
  const PRINTS = '#include <stdio.h>\nint main() { puts("Score = 12"); }';

  it('runs from the form and from a package', async () => {
    const vis = build('vis', PRINTS);
    await makeProblem(site, 'built', { checker: [vis, 'vis'], protocol: 'prints-score' }, { a: 'A' });
    await importProblem(site, 'packed', {
      'problem.yaml': 'name: Packed',
      'linejudge.yaml': 'checkers: { tools/vis: prints-score }',
      'tools/vis': vis,
      'data/secret/a.in': 'A\n',
    });
    const { bytes } = await admin.api('GET', '/problems/packed/package.zip');
    await admin.api('POST', '/problems', multipart({ package: [bytes, 'repacked.zip'], slug: 'repacked' }));
    await admin.tests('repacked');
    for (const slug of ['built', 'packed', 'repacked']) expect((await tryOutput(slug, '1')).value).toBe(12);
  });

  it('that this worker cannot run says why, and blames no output', async () => {
    const foreign = build('foreign', PRINTS);
    foreign.writeUInt16LE(243, 18);
    build('libgone.so', 'int gone() { return 1; }', '-shared');
    const needy = build('needy', 'int gone(); int main() { return gone(); }', `-L${folder}`, '-lgone');
    for (const [slug, binary, cause] of [
      ['foreign', foreign, 'is built for riscv64'],
      ['needy', needy, 'libgone.so => not found'],
    ]) {
      await makeProblem(site, slug, { checker: [binary, slug], protocol: 'prints-score' }, { a: 'A' });
      expect((await warningsOf(slug))[0]).toContain(cause);
      expect((await tryOutput(slug, '1')).verdict).toBe('judge-error');
    }
    const windows = Buffer.concat([Buffer.from('MZ'), Buffer.alloc(100)]);
    const refused = await admin.api('POST', '/problems/built/rules', multipart({ checker: [windows, 'vis.exe'] }));
    expect(refused.text).toContain('is not built for Linux');
  });
});

it('a Cargo project is refused with the advice to build it', async () => {
  const cargo = '[package]\nname = "tools"\n\n[dependencies]\nsvg = "0.9"\n';
  const inPackage = await importing({
    'problem.yaml': 'name: Tools',
    'data/secret/a.in': 'A\n',
    'output_validator/Cargo.toml': cargo,
    'output_validator/src/bin/gen.rs': 'fn main() {}',
  });
  const checker = [
    [cargo, 'Cargo.toml'],
    ['fn main() {}', 'vis.rs'],
  ];
  const zipped = [await zipOf({ 'tools/Cargo.toml': cargo }), 'tools.zip'];
  const asZips = [
    await importing({ 'tools/Cargo.toml': cargo }),
    await admin.api('POST', '/problems/vis/rules', multipart({ checker: zipped })),
  ];
  for (const { status, text } of [
    inPackage,
    ...asZips,
    await admin.api('POST', '/problems/vis/rules', multipart({ checker })),
  ])
    expect([status, text]).toEqual([400, expect.stringContaining('cargo build --release')]);
});

it('a tcframe problem imports with its zip, subtasks and scorer', async () => {
  const cases = ['box_sample_1', 'box_1_1', 'box_1_2', 'box_2_1'].flatMap((name) => [
    [`${name}.in`, `${name}\n`],
    [`${name}.out`, 'AC\n'],
  ]);
  const config = {
    title_en: 'Box',
    points: [40, 60],
    test_groups: [
      [true, false],
      [false, true],
    ],
    time_limit_ms: 1,
  };
  const tests = await importProblem(site, 'box', {
    'spec.cpp': '',
    'config.json': JSON.stringify(config),
    'description-en.html': '<p>Pack $N$ boxes.</p>',
    'scorer.js': "console.log(require('fs').readFileSync(process.argv[4], 'utf8'))",
    'generated/testcases.zip': await zipOf(Object.fromEntries(cases)),
  });
  expect(Object.values(tests).map(({ kind }) => kind)).toEqual(['sample', 'secret', 'secret', 'secret']);
  await site.newContest('ksn', ['box'], { rule: 'points' });
  const { outputs } = await ada.submit('ksn/box', { box_1_1: 'AC', box_1_2: 'OK\n25% close', box_2_1: 'OK\n7.5 far' });
  expect(outputs.map(({ score }) => score)).toEqual([40, 10, 7.5]);
  expect((await admin.scoreboard('ksn'))[0].score).toBe(17.5);
  expect((await ada.get('/contests/ksn/problems/box')).text).toContain('<math');
  for (const [output, verdict] of [
    ['WA\nno', 'wrong-answer'],
    ['OK', 'judge-error'],
    ['OK\n61', 'judge-error'],
  ])
    expect((await tryOutput('box', output, { test: 'box_2_1' })).verdict).toBe(verdict);
});

it('a Hacker Cup round imports as its problems, with samples and figures, and asks where answers may differ', async () => {
  const problem = (name, statement) => ({
    [`round/${name}.md`]: statement,
    [`round/${name}.in`]: '1\n2\n',
    [`round/${name}.out`]: 'Case #1: 0.5\n',
    [`round/${name}_sample_input.txt`]: '1\n4\n',
    [`round/${name}_sample_output.txt`]: 'Case #1: 0.25\n',
  });
  const { body } = await importing({
    ...problem('pie_ch1', 'Cut \\(N\\) pies, and save pie_ch1.out.\n\n{{PHOTO_ID:42|WIDTH:600}}'),
    ...problem('pie_ch2', 'Your answer may have an absolute or relative error of \\(10^{-6}\\).'),
    ...problem('tour', 'If there are multiple solutions, you may output any of them.'),
    'round/42.jpg': 'figure',
  });
  expect(body.problems.map(({ notes, error }) => [notes.length, error?.slice(0, 30)])).toEqual([
    [0, undefined],
    [1, undefined],
    [1, 'tour.md seems to allow several'],
  ]);
  const [first, second] = body.problems.map(({ slug }) => slug);
  for (const slug of [first, second]) await admin.tests(slug);
  await site.newContest('cup', [first, second]);
  expect((await ada.get(`/contests/cup/problems/${first}`)).text).toMatch(
    /Pie Ch1.*<math.*files\/42\.jpg.*Case #1: 0\.25/s,
  );
  expect((await ada.get(`/contests/cup/problems/${first}/files/pie_ch1.out`)).status).toBe(404);
  expect((await ada.submit(`cup/${first}`, { pie_ch1: 'Case #1: 0.5000001' })).verdict).toBe('wrong-answer');
  expect((await ada.submit(`cup/${second}`, { pie_ch2: 'Case #1: 0.5000001' })).verdict).toBe('accepted');
});

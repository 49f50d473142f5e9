import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { formOn, send } from '../support/forms.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { addAsRead, addTestZip, sendTestZip } from '../support/test-zips.ts';
import { unzipped, zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app } = site;
const ada = await admin.newContestant('ada');

let problems = 0;
async function newProblem() {
  const slug = `p${++problems}`;
  await makeProblem(site, slug, {});
  return slug;
}

/** Each file holds its own path. */
const named = (paths) => Object.fromEntries(paths.split(' ').map((path) => [path, `${path} `]));
const correct = async (page, typed) => send(admin, await formOn(admin, page, page), typed);
const kindsIn = async (slug) => Object.values(await admin.tests(slug)).map(({ name, kind }) => `${name} ${kind}`);
const answersIn = async (slug) => Object.values(await admin.answers(slug)).map((answer) => answer.trim());

describe('a zip is added as its page shows it', () => {
  it.each([
    ['in1.txt out1.txt in2.txt out2.txt', ['in1.txt', 'in2.txt'], ['out1.txt', 'out2.txt']],
    ['test.csv solution.csv', ['test.csv'], ['solution.csv']],
    ['inputs/1.txt answers/1.txt statement.pdf', ['inputs/1.txt'], ['answers/1.txt']],
    ['s1/01.in s1/01.out s2/01.in s2/01.out', ['s1/01.in', 's2/01.in'], ['s1/01.out', 's2/01.out']],
  ])('and of %s contestants get only the inputs', async (paths, inputs, answers) => {
    const slug = await newProblem();
    const page = await sendTestZip(admin, slug, named(paths));
    expect(await admin.tests(slug)).toEqual({});
    await addAsRead(admin, page);
    expect(await answersIn(slug)).toEqual(answers);
    await site.newContest(slug, [slug]);
    const downloaded = await unzipped((await ada.get(`/contests/${slug}/problems/${slug}/inputs.zip`)).bytes);
    expect(Object.values(downloaded).map((input) => `${input}`.trim())).toEqual(inputs);
  });

  it('with its samples, and its points', async () => {
    const slug = await newProblem();
    const files = named('x_sample_input.txt x_sample_output.txt x.in x.out');
    await addAsRead(admin, await sendTestZip(admin, slug, files, { points: '7' }));
    expect((await kindsIn(slug)).sort()).toEqual(['x secret', 'x_sample sample']);
    expect((await formOn(admin, ...Array(2).fill(`/admin/problems/${slug}/tests/x`))).fields.points).toBe('7');
  });
});

describe('the setter corrects', () => {
  it('single files, sees the result first, and an answer follows its input', async () => {
    const slug = await newProblem();
    const page = await sendTestZip(admin, slug, named('1.in 1.out 2.in 2.out 3.in 3.out'));
    await correct(page, { action: 'add', 'role-0': 'sample', 'test-2': 'big', 'role-4': 'passed-over' });
    expect(await admin.tests(slug)).toEqual({});
    await addAsRead(admin, page);
    expect([await kindsIn(slug), await answersIn(slug)]).toEqual([['1 sample', 'big secret'], ['2.out']]);
  });

  it.each([
    ['q1.txt r1.txt q2.txt r2.txt', 'q*.txt', 'r*.txt', ['r1.txt', 'r2.txt']],
    ['a/1.txt a/1_ref.txt b/1.txt b/1_ref.txt', '*.txt', '*_ref.txt', ['a/1_ref.txt', 'b/1_ref.txt']],
    ['data/1.txt ref/1.txt', 'data/*', 'ref/*', ['ref/1.txt']],
    ['1.in 1.out', '*.out', '*.in', ['1.in']],
  ])('%s by the patterns %s and %s', async (paths, inputs, answers, expected) => {
    const slug = await newProblem();
    const page = await sendTestZip(admin, slug, named(paths));
    await correct(page, { inputs, answers });
    await addAsRead(admin, page);
    expect(await answersIn(slug)).toEqual(expected);
  });

  it('what is undecided, and nothing is added before', async () => {
    const slug = await newProblem();
    const page = await sendTestZip(admin, slug, named('a_example.txt b_read_on.txt'));
    expect((await addAsRead(admin, page)).text).toContain('First correct the 2 files');
    await correct(page, { action: null, undecided: 'secret' });
    await addAsRead(admin, page);
    expect(await kindsIn(slug)).toEqual(['a_example secret', 'b_read_on secret']);
  });

  it('names that the problem has already', async () => {
    const slug = await newProblem();
    await addTestZip(admin, slug, named('1.in 1.out'));
    const page = await sendTestZip(admin, slug, named('1.in 1.ans'));
    expect((await admin.get(page)).text).toContain('has a test case called 1 already');
    await correct(page, { prefix: 'more-' });
    await addAsRead(admin, page);
    expect(await answersIn(slug)).toEqual(['1.out', '1.ans']);
  });

  it('on every page of a long list, and turning the page keeps that', async () => {
    const paths = Array.from({ length: 150 }, (_, index) => `${index}.in`);
    const page = await sendTestZip(admin, await newProblem(), named(paths.join(' ')));
    const next = (await correct(page, { action: null, page: '2', 'role-3': 'sample' })).headers.get('location');
    await send(admin, await formOn(admin, next, page), { 'role-149': 'sample' });
    const { fields } = await formOn(admin, page, page);
    expect(Object.keys(fields).filter((name) => fields[name] === 'sample')).toEqual(['role-3', 'role-149']);
  });
});

describe('nothing is added', () => {
  it('by a pattern that matches no file, which comes back with what else was typed', async () => {
    const page = await sendTestZip(admin, await newProblem(), named('1.in 1.out'));
    const { text } = await correct(page, { inputs: '*.inn', 'test-0': 'typed' });
    expect(text).toMatch(/id="inputs-error">No file is named like \*\.inn.*value="typed"/s);
  });

  it('from a tab that shows an older reading', async () => {
    const slug = await newProblem();
    const page = await sendTestZip(admin, slug, named('1.in 1.out'));
    const old = await formOn(admin, page, page);
    await correct(page, { 'role-0': 'sample' });
    expect([(await send(admin, old)).status, await admin.tests(slug)]).toEqual([409, {}]);
  });

  it('after a cancel, which leaves no file behind', async () => {
    const slug = await newProblem();
    const before = new Set(readdirSync(app.blobs.temporaryFolder));
    // The worker's scratch folders come and go.
    const waiting = () =>
      readdirSync(app.blobs.temporaryFolder).filter((name) => !before.has(name) && !name.startsWith('run-'));
    const paths = Array.from({ length: 60 }, (_, index) => `${index}.in`);
    const page = await sendTestZip(admin, slug, named(paths.join(' ')));
    const form = await formOn(admin, page, page);
    expect(waiting()).toHaveLength(1);
    await send(admin, await formOn(admin, page, `${page}/cancel`));
    await expect.poll(waiting).toEqual([]);
    expect([(await send(admin, form)).text, await admin.tests(slug)]).toEqual([
      expect.stringContaining('no longer kept'),
      {},
    ]);
  });

  it("through another problem's address", async () => {
    const slug = await newProblem();
    const other = await newProblem();
    const page = await sendTestZip(admin, slug, named('1.in 1.out'));
    expect((await admin.post(page.replace(slug, other), { action: 'add' })).status).toBe(404);
  });

  it('of a zip that has only hidden files, or two of one name', async () => {
    const path = `/admin/problems/${await newProblem()}/test-archive`;
    const refusalOf = async (zip) => (await admin.post(path, multipart({ archive: [zip, 't.zip'] }))).text;
    expect(await refusalOf(await zipOf({ '.DS_Store': 'x' }))).toContain('holds no files');
    const twice = (await zipOf({ '1.in': 'a', '2.in': 'b' })).toString('latin1').replaceAll('2.in', '1.in');
    expect(await refusalOf(Buffer.from(twice, 'latin1'))).toMatch(/two files called 1\.in/);
  });
});

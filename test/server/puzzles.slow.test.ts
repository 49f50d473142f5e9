import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { multipart, PASSWORD } from '../support/client.ts';
import { runCommand } from '../support/command.ts';
import { judgeForFile, MINUTE, scratchFolder } from '../support/judge.ts';
import { applyWaitingDraft, changeRules, DOUBLES, importProblem, makeGeneratedProblem } from '../support/problems.ts';
import { guess, makePuzzle } from '../support/puzzles.ts';
import { unzipped, zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, iso } = site;
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));

async function puzzleContest(slug, answers, settings = {}) {
  await makePuzzle(site, slug, answers);
  await site.newContest(slug, [slug], settings);
  return `${slug}/${slug}`;
}

const pageOf = async (who, where) => (await who.get(`/contests/${where.replace('/', '/problems/')}`)).text;

function folderOf(files) {
  const folder = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

describe('a guess', async () => {
  const where = await puzzleContest('forgiving', 'Grand piano\r\n\r\ncafé\nStraße\nit’s 42\n');

  it.each([
    ['  gRAND   piano ', 'accepted'],
    ['grand\u00a0piano', 'accepted'],
    ['CAFE\u0301', 'accepted'],
    ['STRASSE', 'accepted'],
    ["It's ４２", 'accepted'],
    [[Buffer.from('\ufeffCafé\r\n', 'utf16le'), 'a.txt'], 'accepted'],
    [[Buffer.from('café\r\n', 'latin1'), 'a.txt'], 'accepted'],
    ['cafe', 'wrong-answer'],
    ['grandpiano', 'wrong-answer'],
    ['grand piano!', 'wrong-answer'],
    ['café\nStraße', 'wrong-answer'],
  ])('%j is %s', async (text, verdict) => {
    expect((await guess(ada, where, text)).verdict).toBe(verdict);
  });

  it.each([
    ['', 400, 'Type your answer'],
    [' \u200b\n', 400, 'Type your answer'],
    ['x'.repeat(5000), 413, 'at most 200 characters'],
  ])('that could be no answer is refused (%#)', async (answer, status, words) => {
    expect(await bo.send(where, { answer })).toMatchObject({ status, text: expect.stringContaining(words) });
  });
});

it.each(['verdict', 'line', 'diff'])('tells nothing of the answer at the feedback level %s', async (feedback) => {
  const where = await puzzleContest(`level-${feedback}`, 'xylophone', { feedback });
  const [close, far] = [await guess(ada, where, 'xylophona'), await guess(ada, where, 'drum')];
  expect(close.outputs).toEqual(far.outputs);
  expect(close.outputs[0]).toMatchObject({ verdict: 'wrong-answer', message: '' });
  const home = `/contests/${where.replace('/', '/problems/')}`;
  const paths = [home, `${home}/tests/answer/answer`, `/submissions/${close.id}`];
  const replies = [...(await Promise.all(paths.map((path) => ada.get(path)))), await ada.api('GET', home)];
  expect(replies.map(({ text }) => text).join()).not.toContain('xylophone');
  expect(replies[2].text).toContain('xylophona');
  expect(replies[2].text).not.toMatch(/Its input|SHA-256/);
});

it('has one Send button, and no word of inputs, files or terminals', async () => {
  const [, main] = (await pageOf(ada, await puzzleContest('plain', 'piano'))).split(/<\/?main/);
  expect(main.match(/<button/g)).toHaveLength(1);
  expect(main.replace(/<[^>]*>/g, '')).not.toMatch(/input|file|MiB|terminal|upload/i);
});

it('charges a wrong guess once, however it is typed, and makes the next one wait', async () => {
  const where = await puzzleContest('costly', 'piano', { penaltyMinutes: 20, wrongWaitSeconds: [30] });
  await guess(ada, where, 'organ');
  expect((await ada.send(where, { answer: 'harp' })).body.error.code).toBe('wait');
  for (const text of [' ORGAN', 'piano']) {
    site.advance(40_000);
    await guess(ada, where, text);
  }
  expect(await ada.scoreboard('costly')).toMatchObject([{ solved: 1, penalty: 21 }]);
});

it('takes a further accepted answer through a draft and its rejudge', async () => {
  const where = await puzzleContest('mended', 'piano');
  const { id } = await guess(ada, where, 'Keyboard');
  const verdict = async () => (await ada.api('GET', `/submissions/${id}`)).body.verdict;
  expect(await changeRules(site, 'mended', { answers: 'piano\nkeyboard' })).toMatchObject({ state: 'ready' });
  expect(await verdict()).toBe('wrong-answer');
  await applyWaitingDraft(site, 'mended');
  expect(await verdict()).toBe('accepted');
  expect((await admin.get('/admin/audit-log')).text).not.toMatch(/keyboard/i);
  expect((await ada.get('/contests/mended/messages')).text).not.toMatch(/piano/i);
});

it('warns its setter of a guess that several agree on', async () => {
  const where = await puzzleContest('narrow', 'piano');
  for (const who of [ada, bo, await admin.newContestant('cy')]) await guess(who, where, 'a piano');
  await expect
    .poll(async () => (await admin.get('/admin/problems/narrow')).text)
    .toContain('may lack an accepted answer');
});

it('refuses what would make it something else, or leave it with no answer', async () => {
  await makePuzzle(site, 'fixed', 'piano');
  const refusals = [
    await admin.api('POST', '/problems/fixed/tests', multipart({ name: 'b', input: '1', answer: '2' })),
    await admin.api('DELETE', '/problems/fixed/tests/answer'),
    await admin.api('POST', '/problems/fixed/rules', multipart({ solver: [DOUBLES, 's.js'] })),
    await admin.api('POST', '/problems/fixed/rules', multipart({ answers: ' \n' })),
    await admin.api('POST', '/problems/fixed/rules', multipart({ answers: 'x'.repeat(201) })),
    await admin.api('POST', '/problems/fixed/rules', multipart({ answers: 'x\n'.repeat(101) })),
    await admin.api('POST', '/problems/sahara/rules', multipart({ answers: 'piano' })),
  ];
  expect(refusals.map(({ status }) => status)).toEqual(refusals.map(() => 400));
  expect((await admin.get('/admin/problems/fixed/rules')).headers.get('location')).toBe('/admin/problems/fixed');
});

it('is played beside personal inputs, with no source file, in stages and in timed attempts', async () => {
  await makeGeneratedProblem(site, 'twice');
  await Promise.all(['first', 'second'].map((slug) => makePuzzle(site, slug, slug)));
  const problems = ['first', { slug: 'second', after: ['first'] }, 'twice'];
  await site.newContest('hunt', problems, { personalInputs: true, sourceRequired: true });
  await admin.api('PUT', '/contests/hunt/problems/second/timing', { timed: true });
  expect((await ada.send('hunt/second', { answer: 'second' })).body.error.code).toBe('problem-locked');
  expect((await ada.api('GET', '/contests/hunt/problems/first')).body).toMatchObject({
    puzzle: true,
    sourceRequired: false,
  });
  expect((await guess(ada, 'hunt/first', 'first')).verdict).toBe('accepted');
  expect((await ada.send('hunt/second', { answer: 'second' })).body.error.message).toBe('Start an attempt first.');
  expect(await pageOf(ada, 'hunt/second')).toContain('to send your answer');
  await ada.api('POST', '/contests/hunt/problems/second/attempts');
  expect((await guess(ada, 'hunt/second', 'second')).verdict).toBe('accepted');
});

it('keeps a withheld verdict off its page', async () => {
  const where = await puzzleContest('blind', 'piano', { verdicts: 'after-end' });
  await ada.send(where, { answer: 'organ' });
  await expect.poll(() => site.app.db.number('SELECT count(*) FROM judgings WHERE verdict IS NULL')).toBe(0);
  const page = await pageOf(ada, where);
  expect(page).toContain('Verdict withheld');
  expect(page).not.toContain('Wrong answer');
});

describe('a package', () => {
  const files = (yaml, more = {}) => ({
    'problem.yaml': 'name: Agent',
    'statement/problem.en.md': 'Who?',
    'linejudge.yaml': yaml,
    ...more,
  });
  const SETTINGS = 'puzzle: { answers: [007, "Bond, James", no, 1.50] }\ntest_cases: { secret/answer: { points: 5 } }';
  const exported = async (slug) => (await admin.api('GET', `/problems/${slug}/package.zip`)).bytes;

  it('needs no data, and comes back the same from an export', async () => {
    expect(Object.keys(await importProblem(site, 'agent', files(SETTINGS)))).toEqual(['answer']);
    const first = await unzipped(await exported('agent'));
    await importProblem(site, 'agent-2', first);
    expect(Object.values(await unzipped(await exported('agent-2')))).toEqual(Object.values(first));
    await site.newContest('agents', ['agent-2'], { rule: 'points' });
    for (const text of ['007', 'bond, james', 'NO', '1.50'])
      expect((await guess(ada, 'agents/agent-2', text)).outputs).toMatchObject([{ verdict: 'accepted', score: 5 }]);
    expect((await guess(ada, 'agents/agent-2', '7')).verdict).toBe('wrong-answer');
  });

  it.each([
    ['puzzle: { answers: [] }', {}, 'at least one'],
    ['puzzle: { answers: piano }', {}, 'Write a list'],
    ['puzzle: { answers: [a] }\ncomparison: { mode: exact }', {}, 'Remove "comparison"'],
    ['puzzle: { answers: [a] }', { 'data/secret/1.in': '1' }, 'Remove data/secret/1.in'],
    ['puzzle: { answers: [a] }', { 'data/secret/answer.ans': 'b' }, 'is not among'],
  ])('with %j and %j is refused', async (yaml, more, words) => {
    const reply = await admin.api(
      'POST',
      '/problems',
      multipart({ package: [await zipOf(files(yaml, more)), 'x.zip'] }),
    );
    expect(reply.body.error.message).toContain(words);
  });

  it('passes linejudge verify with no warning', async () => {
    const { code, stdout } = await runCommand(['verify', folderOf(files(SETTINGS))]);
    expect(stdout).toMatch(/a puzzle with 4 accepted answers.*0 faults, 0 warnings/s);
    expect(code).toBe(0);
  });
});

it('is answered from the command line, which has no input to download or run on', async () => {
  await puzzleContest('terminal', 'piano');
  const options = { cwd: folderOf({ 'guess.txt': 'Piano\n' }), env: { XDG_CONFIG_HOME: scratchFolder() } };
  await runCommand(['login', site.url], { ...options, input: `bo\n${PASSWORD}\n` });
  const advice = { stdout: '', stderr: expect.stringContaining('This is a puzzle') };
  expect(await runCommand(['download', '--contest', 'terminal'], options)).toMatchObject({ code: 0, ...advice });
  expect(await runCommand(['run', '--', 'node'], options)).toMatchObject({ code: 2, ...advice });
  expect(await runCommand(['submit', 'guess.txt'], options)).toMatchObject({ code: 0, stdout: 'answer: Accepted.\n' });
});

it('shows its answers once they are published, and its archive passes an audit', async () => {
  const where = await puzzleContest('past', 'piano\nharpsichord', { end: iso(5) });
  for (const text of ['organ', 'ORGAN', 'Harpsichord']) await guess(ada, where, text);
  site.advance(6 * MINUTE);
  expect(await pageOf(ada, where)).not.toContain('piano');
  await admin.api('PATCH', '/contests/past/results', { answersPublished: true });
  expect(await pageOf(ada, where)).toContain('piano');
  const archive = await unzipped((await admin.api('GET', '/contests/past/archive.zip')).bytes);
  expect(`${archive['problem-past.html']}`).toMatch(/Accepted answers.*harpsichord/s);
  expect(await runCommand(['audit', folderOf(archive)])).toMatchObject({ code: 0 });
});

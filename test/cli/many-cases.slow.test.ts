import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../../common/package-root.ts';
import { PASSWORD } from '../support/client.ts';
import { runCommand, startCommand, until } from '../support/command.ts';
import { makeHeuristicProblem, outputsFor } from '../support/heuristic.ts';
import { judgeForFile, MINUTE, scratchFolder } from '../support/judge.ts';

const site = await judgeForFile();
const [, bo] = await Promise.all(['ada', 'bo'].map((name) => site.admin.newContestant(name)));
for (const slug of ['tour', 'daily', 'whole']) await makeHeuristicProblem(site, slug, 15);
await site.newContest('tour', ['tour'], { rule: 'relative' });
await site.newContest('daily', ['daily'], { rule: 'relative', submissionsPerDay: 3 });
await site.newContest('whole', ['whole'], { rule: 'value', wholeSubmissions: true, counts: 'last' });
await bo.submit('tour/tour', outputsFor(15, 100));
const [cwd, config] = [scratchFolder(), scratchFolder()];
const env = { XDG_CONFIG_HOME: config };
const linejudge = (args, input) => runCommand(args, { cwd, input, env });
await linejudge(['login', site.url], `ada\n${PASSWORD}\n`);

/** The inputs begin with 100 to 114, which the script gets as $n. */
const run = (options, script) => linejudge(['run', ...options, '--', 'sh', '-c', `read n _; ${script}`]);
const uploads = () => site.app.db.number('SELECT count(*) FROM submissions');
const FAILS_TWICE = 'case $n in 103) echo 1; exit 3 ;; 105) sleep 60 ;; esac; echo $n';

it('goes on past a crash and a time-out, sends the rest, and ends with the total, the gain and the rank', async () => {
  const { code, stdout, stderr } = await run(['--contest', 'tour', '--jobs', '4', '--timeout', '3'], FAILS_TWICE);
  expect(stderr).toMatch(/ended with code 3 on 0003\.in.*ran past 3 s on 0005\.in.*2 test cases: 0003 and 0005/s);
  expect(stdout).toMatch(
    /Total: 1,397 \(13 of 13 valid\)\nGain: \+1,211\.\d+ points\nYour score on this problem: 1,211\.\d+\nRank: 2 of 2\n$/,
  );
  expect([code, existsSync(join(cwd, '0003.out'))]).toEqual([1, false]);
});

it('runs only some, and names the cases that got better or worse', async () => {
  const { code, stdout } = await run(['--only', '000[0-3],0005'], 'echo $((n == 102 ? 500 : 1))');
  expect(stdout).toContain(
    'Better: 2\n  0001: 101 → 1\n  0000: 100 → 1\nWorse: 1\n  0002: 102 → 500\nOn the 3 test cases valid before and now: 303 → 502\nTotal: 504',
  );
  expect([code, stdout]).toEqual([0, expect.stringContaining('Rank: 1 of 2, up from 2')]);
  const idle = await run(['--only', '0001,big*'], '');
  expect([idle.code, idle.stderr]).toEqual([2, expect.stringContaining('matches "big*". The test cases are')]);
  expect((await run(['--only', '0001.in'], '')).stderr).toContain('in quotes');
  expect((await run(['--jobs', '0'], '')).code).toBe(2);
});

it('prints the scoreboard around one’s own row', async () => {
  expect((await linejudge(['scoreboard'])).stdout).toMatch(
    /Rank +Score +Contestant\n> +1 +[\d,.]+ +ada\n +2 +1,104 +bo\n2 rows/,
  );
});

it('sends nothing unasked where a part would use up an upload, nor with --no-send', async () => {
  const before = uploads();
  const failing = ['--contest', 'daily', '--jobs', '4', '--timeout', '3'];
  expect((await run(failing, FAILS_TWICE)).stderr).toMatch(/Only 13 of 15 .* today’s uploads\. Nothing was sent/);
  expect((await run(['--only', '0001'], 'echo 1')).stderr).toMatch(/Only 1 of 15 .* Nothing was sent/);
  expect(await run(['--no-send'], 'echo 7')).toMatchObject({ code: 0, stdout: '' });
  expect(uploads()).toBe(before);
  await run([...failing, '--yes'], FAILS_TWICE);
  expect(uploads()).toBe(before + 1);
});

it('hides the earlier output of a test case that fails, so that a folder’s upload lacks it', async () => {
  const { stderr } = await run(['--no-send', '--only', '0003'], 'exit 1');
  expect([stderr, existsSync(join(cwd, '.0003.out.old'))]).toEqual([expect.stringContaining('code 1'), true]);
  expect((await linejudge(['submit', '.'])).stderr).toContain('Only 13 of 15');
  await run(['--no-send'], 'echo 7');
  expect((await run(['--no-send', '--only', '0003'], 'exit 1')).stderr).toContain('0003.out is now .0003.out.old');
  await run(['--no-send', '--only', '0003'], 'echo 7');
});

it('leaves no unfinished files after Ctrl-C', async () => {
  const unfinished = () => readdirSync(cwd).filter((name) => name.endsWith('.part'));
  const { child, ended } = startCommand(['run', '--jobs', '2', '--', 'sleep', '60'], { cwd, env });
  await until('two runs', () => unfinished().length === 2);
  child.kill('SIGINT');
  expect([(await ended).code, unfinished()]).toEqual([130, []]);
});

it('submits a folder, without the inputs and other files in it', async () => {
  writeFileSync(join(cwd, 'notes.txt'), 'Try annealing.');
  expect(await linejudge(['submit', '.', '--note', 'all'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('(15 of 15 valid)'),
    stderr: expect.stringContaining('notes.txt'),
  });
  mkdirSync(join(cwd, 'old'));
  writeFileSync(join(cwd, 'old/0001.txt'), '1');
  expect((await linejudge(['submit', '.'])).stderr).toContain('0001: 0001.out or old/0001.txt?');
  writeFileSync(join(cwd, 'old/0002.txt'), '1');
  expect((await linejudge(['submit', '.'])).stderr).toContain('./ and old/ hold outputs for the same test cases');
  rmSync(join(cwd, 'old'), { recursive: true });
});

it('asks before a folder’s upload drops test cases, and counts those as missing and worse', async () => {
  expect((await linejudge(['submit', '.', '--contest', 'whole'])).code).toBe(0);
  rmSync(join(cwd, '0014.out'));
  expect(await linejudge(['submit', '.'])).toMatchObject({ code: 1, stderr: expect.stringContaining('as missing') });
  const { stdout } = await linejudge(['submit', '.', '--yes']);
  expect(stdout).toMatch(/Worse: 1\n {2}0014: 7 → missing\n.*\nTotal: 98 \(14 of 15 valid, 1 missing\)/);
  expect((await linejudge(['scoreboard'])).stdout).toMatch(/> +1 +14 of 15 +98 +ada/);
  expect((await linejudge(['submit', '0001.out'])).stdout).toContain('1 of 15 valid, 14 missing');
});

it.skipIf(!existsSync('/usr/bin/script') || process.platform !== 'linux').each(['\x03', '\x04', 'n\n'])(
  'asks about one file on a terminal, and takes %j for no',
  async (key) => {
    const before = uploads();
    const command = `'${process.execPath}' '${join(packageRoot, 'dist/cli/main.js')}' submit 0002.out`;
    const child = spawn('script', ['-qec', command, '/dev/null'], { cwd, env: { ...process.env, ...env } });
    let shown = '';
    child.stdout.on('data', (chunk) => {
      shown += chunk;
    });
    await until('the question', () => shown.includes('[y/N]'));
    child.stdin.write(key);
    expect([(await once(child, 'close'))[0], uploads()]).toEqual([1, before]);
    expect(shown).toContain('Nothing was sent');
  },
);

it('stops where a folder’s files only seem to be for a test case', async () => {
  await makeHeuristicProblem(site, 'books', 1, { 'data/secret/b_read_on.in': 'books\n' });
  await site.newContest('books', ['books'], { rule: 'relative' });
  const folder = scratchFolder();
  for (const name of ['0000.txt', 'b1.txt', 'b2.txt']) writeFileSync(join(folder, name), '1');
  expect(await linejudge(['submit', folder, '--contest', 'books'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('b_read_on: b1.txt or b2.txt?'),
  });
});

it('says when a rank is shared or hidden, and prints no gain for an upload after the end', async () => {
  await makeHeuristicProblem(site, 'short', 2);
  await site.newContest('short', ['short'], { rule: 'relative', freeze: site.iso(5), end: site.iso(10) });
  const send = async (text) => {
    writeFileSync(join(cwd, '0000.out'), text);
    const { stdout, stderr } = await linejudge(['submit', '0000.out', '--contest', 'short']);
    return stderr + stdout;
  };
  await bo.submit('short/short', { '0000': 'x' });
  expect(await send('y')).toContain('Rank: tied at 1');
  site.advance(6 * MINUTE);
  expect(await send('5')).toMatch(/Gain: \+100 points.*Rank: not known/s);
  site.advance(6 * MINUTE);
  await site.admin.api('PATCH', '/contests/short/results', { practiceAllowed: true });
  expect(await send('4')).toMatch(/Total: 4 .*\nYour score on this problem: 100/);
});

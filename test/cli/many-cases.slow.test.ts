import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PASSWORD } from '../support/client.ts';
import { runCommand } from '../support/command.ts';
import { makeHeuristicProblem, outputsFor } from '../support/heuristic.ts';
import { judgeForFile, scratchFolder } from '../support/judge.ts';

const site = await judgeForFile();
const [, bo] = await Promise.all(['ada', 'bo'].map((name) => site.admin.newContestant(name)));
for (const slug of ['tour', 'daily']) await makeHeuristicProblem(site, slug, 15);
await site.newContest('tour', ['tour'], { rule: 'relative' });
await site.newContest('daily', ['daily'], { rule: 'relative', submissionsPerDay: 3 });
await bo.submit('tour/tour', outputsFor(15, 100));
const [cwd, config] = [scratchFolder(), scratchFolder()];
const linejudge = (args, input) => runCommand(args, { cwd, input, env: { XDG_CONFIG_HOME: config } });
await linejudge(['login', site.url], `ada\n${PASSWORD}\n`);

/** The inputs begin with 100 to 114, which the script gets as $n. */
const run = (options, script) => linejudge(['run', ...options, '--', 'sh', '-c', `read n _; ${script}`]);
const uploads = () => site.app.db.number('SELECT count(*) FROM submissions');
const FAILS_TWICE = 'case $n in 103) echo 1; exit 3 ;; 105) sleep 60 ;; esac; echo $n';

it('goes on past a crash and a time-out, sends the rest, and ends with the total, the gain and the rank', async () => {
  const { code, stdout, stderr } = await run(['--contest', 'tour', '--jobs', '4', '--timeout', '3'], FAILS_TWICE);
  expect(stderr).toMatch(/ended with code 3 on 0003\.in.*ran past 3 s on 0005\.in.*2 test cases: 0003 and 0005/s);
  expect(stdout).toMatch(/Total: 1,397 \(13 of 13 valid\)\nGain: \+1,211\.\d+ points\nRank: 2 of 2\n$/);
  expect([code, existsSync(join(cwd, '0003.out'))]).toEqual([1, false]);
});

it('runs only some, and names the cases that got better or worse', async () => {
  const { code, stdout } = await run(['--only', '000[0-3],0005'], 'echo $((n == 102 ? 500 : 1))');
  expect(stdout).toContain('Better: 2\n  0001: 101 → 1\n  0000: 100 → 1\nWorse: 1\n  0002: 102 → 500\nTotal: 504');
  expect([code, stdout]).toEqual([0, expect.stringContaining('Rank: 1 of 2, up from 2')]);
  expect(await run(['--only', 'big*'], '')).toMatchObject({ code: 2, stderr: expect.stringContaining('matches none') });
  expect((await run(['--jobs', '0'], '')).code).toBe(2);
});

it('prints the scoreboard around one’s own row', async () => {
  expect((await linejudge(['scoreboard'])).stdout).toMatch(
    /Rank +Score +Contestant\n> +1 +[\d,.]+ +ada\n +2 +1,104 +bo\n2 of 2/,
  );
});

it('sends nothing unasked where a part would use up an upload, nor with --no-send', async () => {
  const before = uploads();
  const failing = ['--contest', 'daily', '--jobs', '4', '--timeout', '3'];
  expect((await run(failing, FAILS_TWICE)).stderr).toMatch(/Only 13 of 15 .* today’s uploads\. Nothing was sent/);
  expect(await run(['--no-send'], 'echo 7')).toMatchObject({ code: 0, stdout: '' });
  expect(uploads()).toBe(before);
  await run([...failing, '--yes'], FAILS_TWICE);
  expect(uploads()).toBe(before + 1);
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
  expect((await linejudge(['submit', '.'])).stderr).toContain('0001.out and old/0001.txt are both for 0001');
});

import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PASSWORD } from '../support/client.ts';
import { runCommand } from '../support/command.ts';
import { judgeForFile, scratchFolder } from '../support/judge.ts';
import { DOUBLES, makeGeneratedProblem } from '../support/problems.ts';

const site = await judgeForFile();
const ada = await site.admin.newContestant('ada');
await makeGeneratedProblem(site, 'twice', { inputs: { sample: { input: '4', kind: 'sample' } } });
await site.newContest('cup', ['twice'], { personalInputs: true });
const cwd = scratchFolder();
const config = scratchFolder();
const linejudge = (args, input) => runCommand(args, { cwd, input, env: { XDG_CONFIG_HOME: config } });
const program = (source) => ['--', process.execPath, '-e', source];

describe('the command line for contestants', () => {
  it('logs in, and keeps the token for its owner alone', async () => {
    expect(await linejudge(['download'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('linejudge login'),
    });
    expect((await linejudge(['login', site.url], 'ada\nguess\n')).code).toBe(1);
    expect((await linejudge(['login', `${site.url}/contests/cup`], `ada\r\n${PASSWORD}\r\n`)).code).toBe(0);
    expect(statSync(join(config, 'linejudge/login.json')).mode & 0o777).toBe(0o600);
  });

  it('downloads, and then submits to the same problem', async () => {
    expect(await linejudge(['download'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--contest: cup, practice'),
    });
    expect(await linejudge(['download', '--contest', 'cup', '--problem', 'a'])).toMatchObject({
      code: 0,
      stdout: 'sample.in\nn.in\n',
    });
    writeFileSync(join(cwd, 'n.out'), '1\n');
    writeFileSync(join(cwd, 'mine.txt'), `${2 * readFileSync(join(cwd, 'n.in'), 'utf8')}\n`);
    expect(await linejudge(['submit', 'n.out'])).toMatchObject({ code: 1, stdout: 'n: Wrong answer.\n' });
    expect(await linejudge(['submit', 'mine.txt'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('matches no test case'),
    });
    expect(await linejudge(['submit', 'mine.txt', '--test', 'n'])).toMatchObject({ code: 0, stdout: 'n: Accepted.\n' });
    expect((await linejudge(['submit', 'missing.out'])).code).toBe(2);
  });

  it('runs a program on every input, and starts no timer for one that fails the sample or was not asked to', async () => {
    await site.admin.api('PUT', '/contests/cup/problems/twice/timing', { timed: true });
    expect((await linejudge(['run', '--start-attempt', ...program('console.log(1)')])).code).toBe(1);
    expect(await linejudge(['run', '--start-attempt', ...program('process.exit(3)')])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('code 3'),
    });
    expect((await linejudge(['run', ...program(DOUBLES)])).stderr).toContain('Add --start-attempt');
    expect((await ada.api('GET', '/contests/cup/problems/twice')).body.attempt.status).toBe('none');
    expect(await linejudge(['run', '--start-attempt', ...program(DOUBLES)])).toMatchObject({
      code: 0,
      stdout: 'sample: Accepted.\nn: Accepted.\n',
      stderr: expect.stringContaining('[1/1] Running on n.in'),
    });
  });

  it('takes a token from the account page, until that is revoked there', async () => {
    const page = (await ada.post('/account/tokens', { label: 'laptop' })).text;
    expect((await linejudge(['login', site.url, '--token'], /lj_[\w-]+/.exec(page)[0])).code).toBe(0);
    await ada.post(/\/account\/tokens\/\d+\/revoke/.exec(page)[0]);
    expect(await linejudge(['download'])).toMatchObject({ code: 2, stderr: expect.stringContaining('was revoked') });
  });
});

import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import { validate } from '../../worker/handlers/run-roles.ts';
import { ErrorOutput } from '../../worker/programs/error-output.ts';
import { Runner } from '../../worker/programs/runner.ts';
import { scratchFolder } from '../support/judge.ts';
import { installed, lacks } from '../support/needs.ts';

const limits = { seconds: 20, memoryBytes: 512 * 2 ** 20, outputBytes: 2 ** 20 };
const home = scratchFolder();
const blobs = new DiskBlobs(home);

async function programOf(path, language, texts) {
  const files = {};
  for (const [name, text] of Object.entries(texts)) files[name] = (await blobs.put([Buffer.from(text)])).hash;
  return { path, language, files };
}

const script = (run, others = {}) => programOf('v', 'script', { 'v/run': `#!/bin/sh\n${run}`, ...others });

/** A runner on a machine whose only wrappers are these shell scripts. */
async function runnerWith(wrappers) {
  const bin = scratchFolder();
  symlinkSync('/bin/sh', join(bin, 'sh'));
  for (const [name, text] of Object.entries(wrappers))
    writeFileSync(join(bin, name), `#!/bin/sh\n${text}`, { mode: 0o755 });
  vi.stubEnv('PATH', bin);
  return Runner.create(blobs, home).finally(() => vi.unstubAllEnvs());
}

const run = (runner, program, request = {}) =>
  runner.run(program, { arguments: [], stdin: null, limits, ...request }, async ({ code, excess, stdoutPath }) => ({
    code,
    excess,
    stdout: readFileSync(stdoutPath, 'utf8'),
  }));

describe.skipIf(process.platform !== 'linux')('a wrapper', () => {
  it.each(['setpriv', 'prlimit', 'bwrap', 'nice'])('is done without where %s lacks our options', async (name) => {
    const runner = await runnerWith({ [name]: `echo "${name}: unrecognized option" >&2; exit 1` });
    expect(await run(runner, await script('echo ran'))).toMatchObject({ code: 0, stdout: 'ran\n' });
    if (name !== 'nice') expect(runner.sandbox.shortfalls.join()).toContain(`(${name}: unrecognized option)`);
  });

  it.each(['setpriv', 'prlimit', 'bwrap', 'nice'])(
    'that fails later is not taken for the program: %s',
    async (name) => {
      const program = await script('exit 1');
      const sound = await runnerWith({});
      expect(await run(sound, program)).toMatchObject({ code: 1 });
      const failing = await runnerWith({
        [name]: `case "$*" in *"-c :") ;; *) echo "${name}: no room" >&2; exit 1; esac`,
      });
      await expect(run(failing, program)).rejects.toMatchObject({
        final: false,
        message: expect.stringMatching(`could not be started.*\n${name}: no room`),
      });
    },
  );

  it.skipIf(lacks('bubblewrap'))('isolates, and bounds /tmp, with a bubblewrap that lacks --size', async () => {
    const runner = await runnerWith({
      bwrap: `case "$*" in *--size*) echo "bwrap: Unknown option --size" >&2; exit 1; esac; exec ${installed.bubblewrap} "$@"`,
    });
    expect(runner.sandbox.isolated).toBe(true);
    const filler = await script('for n in 1 2 3; do head -c 500000 /dev/zero > /tmp/$n; done; sleep 20');
    expect(await run(runner, filler)).toMatchObject({ excess: 'wrote more than 1 MiB' });
  });
});

describe.skipIf(process.platform !== 'linux').each([
  ['with the wrappers that this machine has', () => Runner.create(blobs, home)],
  ['without bubblewrap', () => runnerWith({})],
])('a program’s streams, %s', async (_how, create) => {
  const runner = await create();

  it('lose nothing when /dev/stderr is opened', async () => {
    const program = await script('echo "points 5" >&2; echo note > /dev/stderr');
    const request = { arguments: [], stdin: null, limits };
    expect(await runner.run(program, request, async ({ stderr }) => stderr)).toBe('points 5\nnote');
  });

  it('let it go back in its standard output', async () => {
    const source = "const { writeSync } = require('fs'); writeSync(1, '?? rest'); writeSync(1, '42', 0);";
    expect((await run(runner, await programOf('a.js', 'javascript', { 'a.js': source }))).stdout).toBe('42 rest');
  });
});

it('error output goes to a file where no pipe can be made', async () => {
  const errors = await ErrorOutput.open({ take: async () => null }, join(scratchFolder(), 'stderr'));
  writeFileSync(errors.writeEnd, `start${' '.repeat(2 ** 22)}end`);
  expect(errors.size).toBe(2 ** 22 + 8);
  expect(errors.take().text).toMatch(/^start +\n… +end$/);
  errors.close();
});

describe.skipIf(process.platform === 'win32')('a program that is a folder', async () => {
  const runner = await Runner.create(blobs, home);

  it('validates with its own files, and with what its build script made, in its working folder', async () => {
    const validator = await script('[ "$(cat words/allowed made)" = "$(cat)" ] && exit 42', {
      'v/words/allowed': 'a\n',
      'v/build': '#!/bin/sh\necho b > made',
    });
    const input = await blobs.put([Buffer.from('a\nb\n')]);
    expect(await validate({ blobs, runner, limits }, validator, [], input.hash)).toBeNull();
  });

  it('starts each run with a fresh copy, and an empty feedback folder', async () => {
    const checker = await script('cat table; ls feedback; echo spoilt > table', {
      'v/table': 'fresh\n',
      'v/feedback/score.txt': '9',
    });
    for (const _ of [1, 2]) expect((await run(runner, checker, { folders: ['feedback'] })).stdout).toBe('fresh\n');
  });
});

import { chmodSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import { IdleBoxes } from '../../worker/programs/idle-boxes.ts';
import { Runner } from '../../worker/programs/runner.ts';
import { scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';

const home = scratchFolder();
const blobs = new DiskBlobs(home);
const runner = await Runner.create(blobs, home);
const put = async (text) => (await blobs.put([Buffer.from(text)])).hash;
const program = {
  path: 'v',
  language: 'script',
  files: { 'v/run': await put('#!/bin/sh\neval "$(cat)"'), 'v/table': await put('fresh\n') },
};

/** Runs each shell script in turn, as one upload's outputs are. */
const inOneUpload = (scripts, limits = {}) =>
  IdleBoxes.during(async (boxes) => {
    const results = [];
    for (const script of scripts) {
      const stdin = blobs.pathOf(await put(script));
      const request = {
        arguments: script.includes('SECRET') ? [{ file: stdin, shownAs: 'answer' }] : [],
        stdin,
        folders: ['feedback'],
        limits: { seconds: 20, memoryBytes: 2 ** 28, outputBytes: 2 ** 20, ...limits },
        boxes,
      };
      const read = async ({ code, excess, stderr, stdoutPath }) => ({
        ...{ code, excess, stderr },
        stdout: readFileSync(stdoutPath, 'utf8'),
      });
      results.push(await runner.run(program, request, read));
    }
    return results;
  });

/** All that a run can see of those before it. */
const LOOK = `find . /tmp /given -printf '%p %m\\n' | sort; cat table; stat -Lc %a /dev/stdout /dev/stderr; tail -qn+2 /proc/sysvipc/*;
  nice; taskset -p $$ | cut -d: -f2; chrt -p $$ | cut -d: -f2; ulimit -a; umask; env | sort; set -- /proc/[0-9]*; echo $#`;

describe.skipIf(lacks('bubblewrap'))('one sandbox for an upload’s outputs', async () => {
  const [pristine] = await inOneUpload([LOOK]);

  it('gives each a process of its own, and serves no other upload', async () => {
    const pids = async () => (await inOneUpload(Array(6).fill('echo $$'))).map(({ stdout }) => Number(stdout));
    const [first, second] = [await pids(), await pids()];
    expect(Math.max(...first)).toBeGreaterThan(first[0]);
    expect(second[0]).toBe(first[0]);
  });

  it.each([
    ['files', 'echo 1 > feedback/score.txt; echo 1 > /tmp/a; echo 1 > .hidden; ln -s /etc link; mkfifo pipe'],
    ['folders', 'mkdir -p deep/er /tmp/also; chmod 500 /tmp'],
    ['a change to its own files', 'echo stale > table'],
    ['no feedback folder', 'rmdir feedback'],
    ['many files', 'touch $(seq 500)'],
    ['a process', 'setsid sleep 30 &'],
    ['shared memory', 'ipcmk -M 1000'],
    ['a semaphore', 'ipcmk -S 1'],
    ['a queue', 'ipcmk -Q'],
    ['other limits', 'ulimit -f 1; umask 777; export LEFT=1'],
    ['a closed standard output', 'chmod 400 /run/stdout'],
    ['a closed error output', 'chmod 400 /dev/stderr'],
    ['other limits on the shell', 'prlimit --pid 1 --nofile=17:17'],
    ['a lower priority for the shell', 'renice -n 15 -p 1'],
    ['another scheduling policy for the shell', 'chrt --idle -p 0 1'],
    ['the shell on one core', 'taskset -p 1 1'],
    ['printed text, and a file that it was given', 'echo SECRET; echo SECRET >&2'],
    ['a crash', 'kill -SEGV $$'],
    ['signals for the shell', 'for signal in KILL STOP TERM INT; do kill -$signal 1; done; kill -KILL 0'],
  ])('starts clean after a run that has left %s', async (_what, script) =>
    expect((await inOneUpload([script, LOOK]))[1]).toEqual(pristine),
  );

  it('gives each run all of its own error output, and no other', async () => {
    const runs = await inOneUpload(['echo 1 >&2; echo 2 >/dev/stderr', 'seq 100000 >&2', 'echo 3 >&2', ':']);
    expect(runs.map(({ stderr }) => stderr)).toEqual([
      '1\n2',
      expect.stringMatching(/^1\n2\n.{4092}\n….{4089}100000$/s),
      '3',
      '',
    ]);
  });

  it('does not take a stream that cannot be opened for the program’s exit code', async () => {
    const stdin = blobs.pathOf(await put('exit 0 # unreadable'));
    chmodSync(stdin, 0);
    const request = { arguments: [], stdin, limits: { seconds: 20, memoryBytes: 2 ** 28, outputBytes: 2 ** 20 } };
    await expect(
      IdleBoxes.during((boxes) => runner.run(program, { ...request, boxes }, async () => {})),
    ).rejects.toMatchObject({
      final: false,
      message: expect.stringMatching(/could not be started.*given\/stdin/s),
    });
  });

  it('keeps the shell, and what it was given, out of a run’s reach', async () => {
    const tries = [
      'cat /proc/1/environ',
      ': >/proc/1/mem',
      ': >/proc/1/fd/1',
      'chmod 777 /given/sh',
      ': >/given/stdin',
      'ln -sf /etc/passwd /run/stdout',
    ];
    const [{ stdout }] = await inOneUpload([tries.map((one) => `(${one}) 2>/dev/null && echo '${one}'`).join('\n')]);
    expect(stdout).toBe('');
  });

  it.each([
    ['sleep 30', 'ran past the time limit of 1.5 s'],
    ['yes', 'wrote more than 1 MiB'],
    ['yes >&2', 'wrote more than 1 MiB'],
    ['for _ in $(seq 80); do sleep 30 & done; wait', 'started more than 64 processes'],
  ])('holds %s to its limits, at no cost to the next', async (script, excess) => {
    const [before, broken, after] = await inOneUpload(['exit 42', script, 'exit 42'], { seconds: 1.5 });
    expect([before.code, broken.excess, after.code, after.excess]).toEqual([42, excess, 42, null]);
  });
});

it('a workload keeps its boxes until many others have had theirs', () => {
  const boxesOf = IdleBoxes.byWorkload();
  const first = boxesOf('first');
  expect(boxesOf('first')).toBe(first);
  for (let other = 0; other < 1000; other++) boxesOf(`${other}`);
  expect(boxesOf('first')).not.toBe(first);
});

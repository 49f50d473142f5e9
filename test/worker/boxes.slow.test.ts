import { readFileSync } from 'node:fs';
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
const LOOK = `find . /tmp /given -printf '%p %m\\n' | sort; cat table /run/stderr; tail -qn+2 /proc/sysvipc/*;
  ulimit -a; umask; env | sort; set -- /proc/[0-9]*; echo $#`;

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
    ['shared memory, a semaphore and a queue', 'ipcmk -M 1000; ipcmk -S 1; ipcmk -Q'],
    ['other limits', 'ulimit -f 1; umask 777; export LEFT=1'],
    ['printed text, and a file that it was given', 'echo SECRET; echo SECRET >&2'],
    ['a crash', 'kill -SEGV $$'],
    ['signals for the shell', 'for signal in KILL STOP TERM INT; do kill -$signal 1; done; kill -KILL 0'],
  ])('starts clean after a run that has left %s', async (_what, script) =>
    expect((await inOneUpload([script, LOOK]))[1]).toEqual(pristine),
  );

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

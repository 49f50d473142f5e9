import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import { languageOfFile } from '../../common/programs/languages.ts';
import { solve } from '../../worker/handlers/run-roles.ts';
import { Runner } from '../../worker/programs/runner.ts';
import { runCommand } from '../support/command.ts';
import { scratchFolder } from '../support/judge.ts';
import { installed, lacks } from '../support/needs.ts';

const limits = { seconds: 60, memoryBytes: 2 ** 30, outputBytes: 2 ** 20 };
const home = scratchFolder();
const blobs = new DiskBlobs(home);
const runner = await Runner.create(blobs, home);

async function run(path, source, memoryBytes = limits.memoryBytes) {
  const { hash } = await blobs.put([Buffer.from(source)]);
  const program = { path, language: languageOfFile(path), files: { [path]: hash } };
  const answer = await solve({ blobs, runner, limits: { ...limits, memoryBytes } }, program, hash);
  return readFileSync(blobs.pathOf(answer.hash), 'utf8').trim();
}

describe.skipIf(process.platform !== 'linux')('the stack', () => {
  // Each needs far more than 64 MiB of it, and starts a thread too, which a large finite limit would prevent.
  const programs = [
    [[], 'a.js', "const f = (n) => n && f(n - 1) + 1; require('fs').readFile('.', () => console.log(f(3e6) / 1e6))"],
    [
      ['C and C++'],
      'a.cpp',
      `#include <cstdio>
      #include <thread>
      int f(int n) { volatile char pad[1000]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; }
      int main() { std::thread([] {}).join(); std::printf("%d", f(300000) / 100000); }`,
    ],
    [
      ['Java'],
      'A.java',
      `public class A {
        static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }
        public static void main(String[] a) { new Thread().start(); System.out.println(f(6000000) / 2000000); }
      }`,
    ],
    [
      ['Rust'],
      'a.rs',
      `fn f(n: u32) -> u32 { let pad = [1u8; 1000]; if n == 0 { 0 } else { f(n - 1) + unsafe { std::ptr::read_volatile(&pad) }[0] as u32 } }
      fn main() { std::thread::spawn(|| {}).join().unwrap(); println!("{}", f(200000) / 60000); }`,
    ],
    [
      ['Python'],
      'a.py',
      'import resource, threading\nthreading.Thread().start()\nprint(3 * (resource.getrlimit(resource.RLIMIT_STACK)[0] == resource.RLIM_INFINITY))',
    ],
  ];
  for (const [needs, path, source] of programs) {
    it.skipIf(lacks(...needs))(`is as large as memory for ${path}`, async () =>
      expect(await run(path, source)).toBe('3'),
    );
  }

  it.each([2048, 8192])('holds for Node with a limit of %i MiB', async (mebibytes) =>
    expect(await run('a.js', programs[0][2], mebibytes * 2 ** 20)).toBe('3'),
  );

  it.skipIf(lacks('C and C++'))('counts as memory', () =>
    expect(
      run('a.c', 'int f() { volatile char pad[1000]; pad[0] = 1; return f() + pad[0]; } int main() { f(); }', 2 ** 27),
    ).rejects.toThrow(/more than 128 MiB of memory/),
  );
});

it.skipIf(lacks('C and C++'))('tells testlib that lines end in LF', async () =>
  expect(await run('a.cpp', '#include <cstdio>\nint main() { std::printf("%d", FOR_LINUX); }')).toBe('1'),
);

describe.skipIf(lacks('Python') || process.platform === 'win32')('Python', () => {
  const python = (path, ...args) => execFileSync(path, args, { encoding: 'utf8' }).trim();

  /** A process finds its tools once, so each case has one of its own. */
  function solveWith(PATH, source) {
    const folder = scratchFolder();
    for (const [path, text] of Object.entries({
      'problem.yaml': 'name: Answer',
      'submissions/accepted/a.py': source,
      'data/secret/1.in': '1\n',
      'data/secret/1.ans': '42\n',
    })) {
      mkdirSync(join(folder, path, '..'), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    return runCommand(['solve', folder], { env: { PATH }, input: '1\n' });
  }

  it.each(['--symlinks', '--copies'])('has the packages of an active virtual environment made with %s', async (how) => {
    const venv = scratchFolder();
    python(installed.Python, '-m', 'venv', '--without-pip', how, venv);
    const packages = python(join(venv, 'bin/python'), '-c', 'import site; print(site.getsitepackages()[0])');
    writeFileSync(join(packages, 'only_here.py'), 'answer = 42');
    const PATH = join(venv, 'bin') + delimiter + process.env.PATH;
    expect(await solveWith(PATH, 'import only_here\nprint(only_here.answer)')).toMatchObject({ stdout: '42\n' });
  });

  it.each(['python', 'py'])('is found as %s, behind a python3 that is only a stub', async (name) => {
    const bin = scratchFolder();
    writeFileSync(join(bin, 'python3'), '#!/bin/sh\nexit 9', { mode: 0o755 });
    symlinkSync(python(installed.Python, '-c', 'import sys; print(sys.executable)'), join(bin, name));
    expect(await solveWith(bin, 'print(42)')).toMatchObject({ stdout: '42\n' });
  });
});

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import { languageOfFile } from '../../common/programs/languages.ts';
import { solve } from '../../worker/handlers/run-roles.ts';
import { Runner } from '../../worker/programs/runner.ts';
import { isAlive, runCommand } from '../support/command.ts';
import { scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';

const LIMITS = { seconds: 20, memoryBytes: 512 * 2 ** 20, outputBytes: 2 ** 20 };
const home = scratchFolder();
const blobs = new DiskBlobs(home);
const isolated = await Runner.create(blobs, home);

/** A runner on a machine that has prlimit but no bubblewrap. */
async function unisolatedRunner() {
  const bin = scratchFolder();
  for (const name of ['prlimit', 'setpriv'])
    writeFileSync(join(bin, name), `#!/bin/sh\nexec /usr/bin/${name} "$@"`, { mode: 0o755 });
  vi.stubEnv('PATH', bin);
  return Runner.create(blobs, home).finally(() => vi.unstubAllEnvs());
}

async function run(path, source, { runner = isolated, ...limits } = {}) {
  const [file, input] = await Promise.all([source, '21\n'].map((text) => blobs.put([Buffer.from(text)])));
  const program = { path, language: languageOfFile(path), files: { [path]: file.hash } };
  const answer = await solve({ blobs, runner, limits: { ...LIMITS, ...limits } }, program, input.hash);
  return readFileSync(blobs.pathOf(answer.hash), 'utf8').trim();
}

describe('languages', () => {
  const programs = [
    [
      [],
      'a.ts',
      "import { readFileSync } from 'node:fs'; const n: number = +readFileSync(0, 'utf8'); console.log(2 * n);",
    ],
    [[], 'a.js', "console.log(2 * require('fs').readFileSync('/dev/stdin', 'utf8'))"],
    [['Python'], 'a.py', 'print(2 * int(input()))'],
    [['C and C++'], 'a.c', '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }'],
    [
      ['C and C++'],
      'a.cpp',
      '#include <cstdio>\nint main() { int n; std::scanf("%d", &n); std::printf("%d\\n", 2 * n); }',
    ],
    [
      ['Java'],
      'Twice.java',
      'public class Twice { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }',
    ],
    [
      ['Rust'],
      'a.rs',
      'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", 2 * s.trim().parse::<i32>().unwrap()); }',
    ],
  ];
  for (const [needs, path, source] of programs) {
    it.skipIf(lacks(...needs))(`runs ${path}`, async () => expect(await run(path, source)).toBe('42'));
  }

  it('runs JavaScript in strict mode', async () =>
    expect(await run('a.js', 'try { undeclared = 1; } catch ({ name }) { console.log(name); }')).toBe(
      'ReferenceError',
    ));

  it("passes on the compiler's complaint", async () => {
    await expect(run('bad.ts', 'const = 1')).rejects.toThrow(/bad\.ts does not compile.*Expected identifier/s);
  });

  it("lets no import reach the machine's files", async () => {
    writeFileSync(join(home, 'secret.json'), '"secret"');
    await expect(run('a.js', `console.log(require(${JSON.stringify(join(home, 'secret.json'))}))`)).rejects.toThrow(
      /is not one of/,
    );
  });

  it('names a missing compiler', async () => {
    const folder = scratchFolder();
    for (const [path, text] of Object.entries({
      'problem.yaml': 'name: Twice',
      'submissions/accepted/a.rs': 'fn main() {}',
      'data/secret/1.in': '1\n',
      'data/secret/1.ans': '2\n',
      'linejudge.yaml': 'reference_solver: submissions/accepted/a.rs',
    })) {
      mkdirSync(join(folder, path, '..'), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const { code, stderr } = await runCommand(['solve', folder], { env: { PATH: '' } });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/is in Rust, but rustc was not found\. Install rustc/)]);
  });
});

describe.skipIf(process.platform !== 'linux').each([
  ['with isolation if there is any', async () => isolated],
  ['without isolation', unisolatedRunner],
])('limits, %s', async (_name, create) => {
  const runner = await create();

  it.each([
    ['time', 'for (;;);', { seconds: 0.3 }, /time limit of 0.3 s/],
    ['time asleep', 'setInterval(() => {}, 1000)', { seconds: 0.3 }, /time limit/],
    [
      'memory',
      'const held = []; for (;;) held.push(Buffer.alloc(2 ** 26, 1));',
      {},
      /allocation failed|Failed to allocate memory|more than 512 MiB/,
    ],
    ['output', "for (;;) require('fs').writeSync(1, 'x'.repeat(65536));", {}, /wrote more than 1 MiB/],
    [
      'files',
      "let n = 0; setInterval(() => require('fs').writeFileSync('f' + n++, Buffer.alloc(2 ** 19)), 5);",
      {},
      /wrote more than 1 MiB/,
    ],
    [
      'processes',
      "require('child_process').execSync('for i in $(seq 80); do sleep 20 & done; wait')",
      {},
      /more than 64 processes/,
    ],
  ])('%s', (_limit, source, limits, message) =>
    expect(run('a.js', source, { runner, ...limits })).rejects.toThrow(message),
  );

  it('gives it none of our environment', async () => {
    vi.stubEnv('LINEJUDGE_SECRET', 'x');
    onTestFinished(() => vi.unstubAllEnvs());
    const source = 'console.log(Object.keys(process.env).join(), process.env.HOME)';
    const seen = await run('a.js', source, { runner });
    expect(seen).not.toContain('LINEJUDGE');
    expect(seen.split(' ')[1]).toBe(runner.sandbox.isolated ? '/tmp' : 'undefined');
  });

  it('leaves nothing running', async () => {
    const marker = `${Math.random() + 30}`;
    await run('a.js', `require('child_process').spawn('sleep', ['${marker}'], { stdio: 'ignore' }).unref()`, {
      runner,
    });
    const commandOf = (pid) => (isAlive(pid) ? readFileSync(`/proc/${pid}/cmdline`, 'utf8') : '');
    await expect
      .poll(() => readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && commandOf(pid).includes(marker)))
      .toEqual([]);
  });
});

describe.skipIf(lacks('bubblewrap'))('isolation', () => {
  it('is on', () => expect(isolated.sandbox.isolated).toBe(true));

  it('hides the data folder, and keeps the input and the system read-only', async () => {
    const source = `const fs = require('fs');
      const writes = (path) => { try { fs.appendFileSync(path, 'x'); return true; } catch { return false; } };
      console.log(fs.existsSync(${JSON.stringify(blobs.folder)}), ['/proc/self/fd/0', '/usr/x', '/x', '/dev/shm/x'].some(writes), writes('/tmp/x'));`;
    expect(existsSync(blobs.folder)).toBe(true);
    expect(await run('a.js', source)).toBe('false false true');
  });

  it('has no network', async () => {
    const server = createServer((socket) => socket.end()).listen(0, '127.0.0.1');
    onTestFinished(() => server.close());
    await new Promise((resolve) => server.once('listening', resolve));
    const source = `require('net').connect(${server.address().port}, '127.0.0.1', () => console.log('reached')).on('error', () => console.log('cut off'))`;
    expect(await run('a.js', source)).toBe('cut off');
    expect(await run('a.js', source, { runner: await unisolatedRunner() })).toBe('reached');
  });
});

it('a runner without isolation does not even build a program that no admin sent', async () => {
  const { hash } = await blobs.put([Buffer.from('console.log(1)')]);
  const program = { path: 'a.js', language: 'javascript', files: { 'a.js': hash }, untrusted: true };
  await expect((await unisolatedRunner()).build(program)).rejects.toThrow('a.js was not sent by an admin');
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '../../common/package-root.ts';

const COMMAND = join(packageRoot, 'dist/cli/main.js');

const { REDIS_URL: _, ...ownEnvironment } = process.env;

/** Starts the built command. `output()` is all that it has printed so far. */
export function startCommand(args, { env = {}, command = COMMAND, ...options } = {}) {
  const child = spawn(process.execPath, [command, ...args], { env: { ...ownEnvironment, ...env }, ...options });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (chunk) => {
      printed[stream] += chunk;
    });
  }
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').then(([code]) => ({ code, ...printed }));
  return { child, ended, output: () => printed.stdout + printed.stderr };
}

export function runCommand(args, { input = '', ...options } = {}) {
  const { child, ended } = startCommand(args, options);
  child.stdin.end(input);
  return ended;
}

export async function until(what, check, ms = 60_000) {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(10)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

/** `linejudge serve` in a process group of its own, as a terminal would start it. */
export async function serve(env, args = []) {
  const started = startCommand(['serve', ...args], { env: { PORT: '0', ...env }, detached: true });
  const url = await until('the address', () => {
    if (started.child.exitCode !== null) throw new Error(started.output());
    return /running at (\S+)/.exec(started.output())?.[1];
  });
  return {
    ...started,
    url,
    ready: () => until('the problems', () => started.output().includes('Ready to judge.')),
    pressCtrlC() {
      if (started.child.exitCode === null && !started.child.signalCode) process.kill(-started.child.pid, 'SIGINT');
      return started.ended;
    },
  };
}

const readOrNothing = (read) => {
  try {
    return read();
  } catch {
    return '';
  }
};

/** Every process below `pid`, on Linux. */
export function descendantsOf(pid) {
  const threads = readOrNothing(() => readdirSync(`/proc/${pid}/task`)) || [];
  const children = threads.flatMap((thread) =>
    readOrNothing(() => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8')).split(' '),
  );
  return children
    .filter(Boolean)
    .flatMap((child) => [
      { pid: Number(child), command: readOrNothing(() => readFileSync(`/proc/${child}/cmdline`, 'utf8')) },
      ...descendantsOf(child),
    ]);
}

export function isAlive(pid) {
  return /^\d+ \(.*\) [^ZX]/.test(readOrNothing(() => readFileSync(`/proc/${pid}/stat`, 'utf8')));
}

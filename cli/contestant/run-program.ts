// Runs a contestant's own program on inputs, several at a time.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, rmSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { UsageError } from '../errors.ts';
import { type ChosenProblem, type OfferedTest, saveInput } from './chosen-problem.ts';
import { ProgressBar } from './progress-bar.ts';

export interface RunOptions {
  jobs: number;
  /** In seconds. */
  timeout?: number | undefined;
}

export interface Ran {
  test: string;
  /** Null if the program failed. */
  output: string | null;
}

/** A program gets a group of its own, so that what a script starts can be ended with it. Windows has no groups. */
const HAS_GROUPS = process.platform !== 'win32';
const running = new Set<ChildProcess>();
const unfinishedFiles = new Set<string>();

function stop(child: ChildProcess): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, 'SIGKILL');
    else child.kill('SIGKILL');
  } catch {
    // It has already ended.
  }
}

// The terminal's signals do not reach those groups.
process.on('exit', () => {
  running.forEach(stop);
  for (const file of unfinishedFiles) rmSync(file, { force: true });
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));

/** Returns how the program failed, or null. */
async function runOn(
  [file = '', ...rest]: string[],
  paths: { input: string; output: string },
  timeout: number | undefined,
  bar: ProgressBar,
): Promise<string | null> {
  const files = [openSync(paths.input, 'r'), openSync(paths.output, 'w')];
  const child = spawn(file, rest, { stdio: [...files, bar.isShown ? 'pipe' : 'inherit'], detached: HAS_GROUPS });
  files.forEach(closeSync);
  running.add(child);
  if (child.stderr) createInterface(child.stderr).on('line', (line) => bar.write(`${line}\n`));
  let isLate = false;
  const timer =
    timeout &&
    setTimeout(() => {
      isLate = true;
      stop(child);
    }, 1000 * timeout);
  try {
    const [code, signal] = await once(child, 'close');
    return isLate ? `ran past ${timeout} s` : code === 0 ? null : `ended with ${signal ?? `code ${code}`}`;
  } catch {
    throw new UsageError(
      `${file} was not found, or cannot be run. Check its spelling; on Windows, Python is often called python or py.`,
    );
  } finally {
    clearTimeout(timer);
    running.delete(child);
  }
}

/** Hides an earlier run's output, so that it is not sent as this run's. Returns a sentence that says so, if there was one. */
async function setAside(output: string): Promise<string> {
  if (!existsSync(output)) return '';
  const hidden = `.${output}.old`;
  await rename(output, hidden);
  return ` The earlier ${output} is now ${hidden}, so that it is not sent by mistake.`;
}

/** Runs the program on each test case, even after one has failed. A failed run leaves no output. */
export async function runOnAll(
  problem: ChosenProblem,
  tests: OfferedTest[],
  command: string[],
  { jobs, timeout }: RunOptions,
): Promise<Ran[]> {
  const bar = new ProgressBar();
  const results: Ran[] = [];
  const waiting = [...tests.entries()];
  const tally = { done: 0, failed: 0 };
  const showTally = (): void =>
    bar.show(
      tally.done,
      tests.length,
      `${tally.done} of ${tests.length} run${tally.failed ? `, ${tally.failed} failed` : ''}`,
    );
  const work = async (): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, test] = next;
      const input = await saveInput(problem, test);
      const output = `${test.name}.out`;
      const unfinished = `.${output}.part`;
      if (!bar.isShown) bar.write(`[${index + 1}/${tests.length}] Running on ${input}\n`);
      unfinishedFiles.add(unfinished);
      try {
        const failure = await runOn(command, { input, output: unfinished }, timeout, bar);
        if (failure) bar.write(`Your program ${failure} on ${input}.${await setAside(output)}\n`);
        else await rename(unfinished, output);
        results[index] = { test: test.name, output: failure ? null : output };
        tally.done++;
        tally.failed += Number(failure !== null);
      } finally {
        await rm(unfinished, { force: true });
        unfinishedFiles.delete(unfinished);
      }
      showTally();
    }
  };
  showTally();
  try {
    await Promise.all(Array.from({ length: Math.min(jobs, tests.length) }, work));
  } finally {
    waiting.length = 0;
    running.forEach(stop);
    bar.end();
  }
  return results;
}

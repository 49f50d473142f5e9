import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { isValid } from '../common/verdict.ts';
import {
  chooseProblem,
  enterAttempt,
  type ProblemOptions,
  PUZZLE_ADVICE,
  saveInput,
} from './contestant/chosen-problem.ts';
import { requireFile, sendOutputs } from './contestant/send-outputs.ts';
import { Declined, UsageError } from './errors.ts';

function runOn([file = '', ...rest]: string[], input: string, output: string): void {
  const files = [openSync(input, 'r'), openSync(output, 'w')];
  const { status, signal, error } = spawnSync(file, rest, { stdio: [...files, 'inherit'] });
  files.forEach(closeSync);
  if (error)
    throw new UsageError(
      `${file} was not found, or cannot be run. Check its spelling; on Windows, Python is often called python or py.`,
    );
  if (status !== 0)
    throw new Declined(
      `Your program ended with ${signal ?? `code ${status}`} on ${input}, so its outputs were not sent.`,
    );
}

/** Runs the samples first, so that a failure there stops the command before a timer starts or a try is spent. */
export async function run(command: string[], options: ProblemOptions): Promise<number> {
  const problem = await chooseProblem(options);
  if (problem.puzzle) throw new UsageError(PUZZLE_ADVICE);
  if (problem.sourceRequired && !options.source)
    throw new UsageError('This contest asks for your program too. Add --source FILE.');
  if (options.source) await requireFile(options.source);
  let done = 0;
  for (const kind of ['sample', 'secret']) {
    if (kind === 'secret') await enterAttempt(problem, options);
    const outputs: [string, string][] = [];
    for (const test of problem.tests.filter((one) => one.kind === kind)) {
      const input = await saveInput(problem, test);
      const output = `${test.name}.out`;
      console.error(`[${++done}/${problem.tests.length}] Running on ${input}`);
      runOn(command, input, output);
      outputs.push([test.name, output]);
    }
    const verdict = outputs.length === 0 ? 'accepted' : await sendOutputs(problem, outputs, options);
    if (verdict === 'withheld' || (kind === 'sample' ? isValid(verdict) : verdict === 'accepted')) continue;
    if (kind === 'sample') console.error('A sample is not right, so the secret test cases were left alone.');
    return 1;
  }
  return 0;
}

import { count } from '../common/format.ts';
import { isValid } from '../common/verdict.ts';
import { someOf } from '../common/verify/some-of.ts';
import { agreeToPartial } from './contestant/agree-to-partial.ts';
import {
  chooseProblem,
  enterAttempt,
  type OfferedTest,
  type ProblemOptions,
  PUZZLE_ADVICE,
} from './contestant/chosen-problem.ts';
import { type Ran, type RunOptions, runOnAll } from './contestant/run-program.ts';
import { requireFile, sendOutputs } from './contestant/send-outputs.ts';
import { testsMatching } from './contestant/tests-matching.ts';
import { Declined, UsageError } from './errors.ts';

interface Options extends ProblemOptions, RunOptions {
  only?: string;
  send: boolean;
  yes?: boolean;
  note?: string;
}

const filesOf = (runs: Ran[]): [string, string][] =>
  runs.flatMap(({ test, output }) => (output ? [[test, output]] : []));

/** Runs the samples first, so that a failure there stops the command before a timer starts or a try is spent. */
export async function run(command: string[], options: Options): Promise<number> {
  const problem = await chooseProblem(options);
  if (problem.puzzle) throw new UsageError(PUZZLE_ADVICE);
  if (problem.sourceRequired && options.send && !options.source)
    throw new UsageError('This contest asks for your program too. Add --source FILE.');
  if (options.source) await requireFile(options.source);
  const tests = testsMatching(problem.tests, options.only);
  const runOn = (kind: OfferedTest['kind']): Promise<Ran[]> =>
    runOnAll(
      problem,
      tests.filter((test) => test.kind === kind),
      command,
      options,
    );

  const samples = await runOn('sample');
  if (samples.some(({ output }) => !output))
    throw new Declined('It failed on a sample, so the secret test cases were left alone.');
  if (options.send && samples.length > 0) {
    const verdict = await sendOutputs(problem, filesOf(samples), { source: options.source });
    if (verdict !== 'withheld' && !isValid(verdict))
      throw new Declined('A sample is not right, so the secret test cases were left alone.');
  }
  if (samples.length < tests.length) await enterAttempt(problem, options);
  const secrets = await runOn('secret');
  const failed = secrets.flatMap(({ test, output }) => (output ? [] : test));
  if (failed.length > 0) console.error(`It failed on ${count(failed.length, 'test case')}: ${someOf(failed)}.`);
  if (!options.send)
    console.error(`${count(tests.length - failed.length, 'output')} saved in this folder, and none sent.`);
  if (!options.send || failed.length === secrets.length) return Number(failed.length > 0);

  const files = filesOf(secrets);
  await agreeToPartial(
    problem,
    files.map(([test]) => test),
    options,
  );
  const verdict = await sendOutputs(problem, files, options);
  return failed.length === 0 && (verdict === 'accepted' || verdict === 'withheld') ? 0 : 1;
}

import { count } from '../common/format.ts';
import { isValid } from '../common/verdict.ts';
import { someOf } from '../common/verify/some-of.ts';
import { confirm } from './confirm.ts';
import {
  type ChosenProblem,
  chooseProblem,
  enterAttempt,
  type OfferedTest,
  type ProblemOptions,
  PUZZLE_ADVICE,
} from './contestant/chosen-problem.ts';
import { type Ran, type RunOptions, runOnAll } from './contestant/run-program.ts';
import { requireFile, sendOutputs } from './contestant/send-outputs.ts';
import { Declined, UsageError } from './errors.ts';

interface Options extends ProblemOptions, RunOptions {
  only?: string;
  send: boolean;
  yes?: boolean;
  note?: string;
}

/** `*` stands for any characters, `?` for one, and `[0-4]` for one of those. Commas part several patterns. */
function testsMatching(tests: OfferedTest[], only = '*'): OfferedTest[] {
  const source = only.replace(/\[\w[\w-]*\]|[^\w-]/g, (part) =>
    part.length > 1 ? part : ({ '*': '.*', '?': '.', ',': '|' }[part] ?? `\\${part}`),
  );
  let matching: OfferedTest[] = [];
  try {
    matching = tests.filter(({ name }) => new RegExp(`^(${source})$`, 'i').test(name));
  } catch {
    // A range such as [9-0] matches nothing.
  }
  if (matching.length > 0 || tests.length === 0) return matching;
  throw new UsageError(
    `--only ${only} matches none of ${someOf(tests.map(({ name }) => name))}. Put a pattern in quotes, so that the shell leaves it alone.`,
  );
}

const filesOf = (runs: Ran[]): [string, string][] =>
  runs.flatMap(({ test, output }) => (output ? [[test, output]] : []));

/** An upload that lacks outputs is sent unasked only where that costs nothing. */
async function agreeToPartial(problem: ChosenProblem, runs: Ran[], { yes }: Options): Promise<void> {
  const { costOfPartial, countsAsWhole, tests } = problem;
  const sent = filesOf(runs).length;
  const wanted = countsAsWhole ? tests.filter(({ kind }) => kind === 'secret').length : runs.length;
  if (sent === wanted || !costOfPartial || yes) return;
  const warning = `Only ${sent} of ${count(wanted, 'output')} are there. ${costOfPartial}`;
  if (await confirm(`${warning} Send them?`)) return;
  throw new Declined(
    `${process.stdin.isTTY ? '' : `${warning} `}Nothing was sent. The outputs are in this folder, for "linejudge submit". With --yes they are sent unasked.`,
  );
}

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

  await agreeToPartial(problem, secrets, options);
  const verdict = await sendOutputs(problem, filesOf(secrets), options);
  return failed.length === 0 && (verdict === 'accepted' || verdict === 'withheld') ? 0 : 1;
}

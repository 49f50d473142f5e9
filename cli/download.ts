import {
  chooseProblem,
  enterAttempt,
  type ProblemOptions,
  PUZZLE_ADVICE,
  saveAttachment,
  saveInput,
} from './contestant/chosen-problem.ts';

export async function download(options: ProblemOptions): Promise<number> {
  const problem = await chooseProblem(options);
  // Scripts read the inputs' names from the standard output.
  for (const name of problem.attachments ?? []) console.error(await saveAttachment(problem, name));
  if (problem.puzzle) {
    if (options.startAttempt) await enterAttempt(problem, options);
    console.error(PUZZLE_ADVICE);
    return 0;
  }
  for (const kind of ['sample', 'secret']) {
    if (kind === 'secret') await enterAttempt(problem, options);
    for (const test of problem.tests.filter((one) => one.kind === kind)) console.log(await saveInput(problem, test));
  }
  return 0;
}

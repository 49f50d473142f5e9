import { chooseProblem, enterAttempt, type ProblemOptions, saveInput } from './contestant/chosen-problem.ts';

export async function download(options: ProblemOptions): Promise<number> {
  const problem = await chooseProblem(options);
  for (const kind of ['sample', 'secret']) {
    if (kind === 'secret') await enterAttempt(problem, options);
    for (const { name } of problem.tests.filter((test) => test.kind === kind))
      console.log(await saveInput(problem, name));
  }
  return 0;
}

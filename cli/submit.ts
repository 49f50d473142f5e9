import { chooseProblem, type ProblemOptions } from './contestant/chosen-problem.ts';
import { sendOutputs } from './contestant/send-outputs.ts';
import { UsageError } from './errors.ts';

export async function submit(
  files: string[],
  options: ProblemOptions & { test?: string; note?: string },
): Promise<number> {
  if (options.test && files.length > 1)
    throw new UsageError('--test goes with one file. Name several after their test cases.');
  const fields = files.map((file): [string, string] => [options.test ?? 'files', file]);
  const verdict = await sendOutputs(await chooseProblem(options), fields, options);
  return verdict === 'accepted' || verdict === 'withheld' ? 0 : 1;
}

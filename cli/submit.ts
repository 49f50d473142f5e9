import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { isArchive, matcherFor } from '../common/match-names.ts';
import { agreeToPartial } from './contestant/agree-to-partial.ts';
import { type ChosenProblem, chooseProblem, type ProblemOptions } from './contestant/chosen-problem.ts';
import { outputsIn } from './contestant/outputs-in-folder.ts';
import { requireFile, sendOutputs } from './contestant/send-outputs.ts';
import { UsageError } from './errors.ts';

type Field = [field: string, file: string];

/** Null where only the judge can tell: it looks into archives, and explains a name that matches nothing. */
function testsOf(fields: Field[], { tests }: ChosenProblem): string[] | null {
  const match = matcherFor(tests.map(({ name }) => name));
  const found = fields.map(([field, file]) => {
    if (field !== 'files') return match(field);
    return isArchive(file) ? [] : match(basename(file));
  });
  return found.every(({ length }) => length === 1) ? found.flat() : null;
}

export async function submit(
  paths: string[],
  options: ProblemOptions & { test?: string; note?: string; yes?: boolean },
): Promise<number> {
  const problem = await chooseProblem(options);
  const fields: Field[] = [];
  let hasFolder = false;
  for (const path of paths) {
    const isFolder = (await stat(path).catch(() => null))?.isDirectory() === true;
    if (options.test && (isFolder || paths.length > 1))
      throw new UsageError('--test goes with one file. Name several after their test cases.');
    if (!isFolder) await requireFile(path);
    hasFolder ||= isFolder;
    fields.push(...(isFolder ? await outputsIn(path, problem) : [[options.test ?? 'files', path] as Field]));
  }
  const tests = testsOf(fields, problem);
  // A script that names its files means to send just those, and has nobody to answer a question.
  if (tests && (hasFolder || process.stdin.isTTY)) await agreeToPartial(problem, tests, options);
  const verdict = await sendOutputs(problem, fields, options);
  return verdict === 'accepted' || verdict === 'withheld' ? 0 : 1;
}

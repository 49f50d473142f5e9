import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { count } from '../common/format.ts';
import { isClutter, matcherFor, mayBeOutput } from '../common/match-names.ts';
import { someOf } from '../common/verify/some-of.ts';
import { type ChosenProblem, chooseProblem, type ProblemOptions } from './contestant/chosen-problem.ts';
import { sendOutputs } from './contestant/send-outputs.ts';
import { UsageError } from './errors.ts';

type Field = [field: string, file: string];

/** The files in a folder and in those directly inside it, which may be named after test groups. */
async function pathsIn(folder: string, depth = 2): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !isClutter(name));
  const found = entries.map(async (entry) => {
    if (!entry.isDirectory()) return [entry.name];
    return depth > 1 ? (await pathsIn(join(folder, entry.name), depth - 1)).map((path) => `${entry.name}/${path}`) : [];
  });
  return (await Promise.all(found)).flat().sort();
}

/** A folder also holds inputs, programs and notes, so what matches no test case is passed over. */
async function outputsIn(folder: string, { tests }: ChosenProblem): Promise<Field[]> {
  const match = matcherFor(tests.map(({ name }) => name));
  const inputs = new Set(tests.map(({ inputName }) => inputName));
  const byTest = new Map<string, string>();
  const strays: string[] = [];
  for (const path of (await pathsIn(folder)).filter((one) => mayBeOutput(one) && !inputs.has(one))) {
    const [test, another] = match(path);
    if (!test || another) strays.push(path);
    else if (byTest.has(test))
      throw new UsageError(`${byTest.get(test)} and ${path} are both for ${test}. Give a folder that has only one.`);
    else byTest.set(test, path);
  }
  if (strays.length > 0)
    console.error(`Passed over ${count(strays.length, 'file')} that no one test case matches: ${someOf(strays)}.`);
  if (byTest.size === 0) throw new UsageError(`${folder} holds no outputs. Name each after its test case.`);
  return [...byTest].map(([test, path]) => [test, join(folder, path)]);
}

export async function submit(
  paths: string[],
  options: ProblemOptions & { test?: string; note?: string },
): Promise<number> {
  const problem = await chooseProblem(options);
  const fields: Field[] = [];
  for (const path of paths) {
    const isFolder = (await stat(path).catch(() => null))?.isDirectory();
    if (options.test && (isFolder || paths.length > 1))
      throw new UsageError('--test goes with one file. Name several after their test cases.');
    fields.push(...(isFolder ? await outputsIn(path, problem) : [[options.test ?? 'files', path] as Field]));
  }
  const verdict = await sendOutputs(problem, fields, options);
  return verdict === 'accepted' || verdict === 'withheld' ? 0 : 1;
}

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { count } from '../../common/format.ts';
import { isClutter, matcherFor, mayBeOutput } from '../../common/match-names.ts';
import { byTestCase, likelyTestOf, type Rivals, rivalFolders } from '../../common/rival-files.ts';
import { someOf } from '../../common/verify/some-of.ts';
import { UsageError } from '../errors.ts';
import type { ChosenProblem } from './chosen-problem.ts';

const MAX_QUESTIONS = 12;

/** The files in a folder and in those directly inside it, which may be named after test groups. */
async function pathsIn(folder: string, depth = 2): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !isClutter(name));
  const found = entries.map(async (entry) => {
    if (!entry.isDirectory()) return [entry.name];
    return depth > 1 ? (await pathsIn(join(folder, entry.name), depth - 1)).map((path) => `${entry.name}/${path}`) : [];
  });
  return (await Promise.all(found)).flat().sort();
}

function howToChoose(undecided: Rivals[]): string {
  const folders = rivalFolders(undecided);
  if (folders.length > 0) return `${someOf(folders)} hold outputs for the same test cases. Give only one folder.`;
  return [
    ...undecided.slice(0, MAX_QUESTIONS).map(({ test, paths }) => `${test}: ${paths.join(' or ')}?`),
    ...(undecided.length > MAX_QUESTIONS ? [`and ${undecided.length - MAX_QUESTIONS} more`] : []),
    `Nothing was sent. Name the file that you want after its test case, as in ${undecided[0]?.test}.out, and move any other of that name away. Or send one file with --test.`,
  ].join('\n');
}

/** A folder also holds inputs, programs and notes, so what is like no test case is passed over. */
export async function outputsIn(folder: string, { tests }: ChosenProblem): Promise<[test: string, file: string][]> {
  const match = matcherFor(tests.map(({ name }) => name));
  const inputs = new Set(tests.map(({ inputName }) => inputName));
  const files = (await pathsIn(folder))
    .filter((path) => mayBeOutput(path) && !inputs.has(path))
    .map((path) => {
      const [test = null, another] = match(path);
      return { path, test: another ? null : test };
    });
  const matched = byTestCase(files);
  const taken = new Set(matched.map(({ test }) => test));
  const strays = files.flatMap(({ path, test }) => (test ? [] : path));
  const guessed = byTestCase(strays.map((path) => ({ path, test: likelyTestOf(match, path) })));
  const undecided = [
    ...matched.filter(({ paths }) => paths.length > 1),
    ...guessed.filter(({ test }) => !taken.has(test)),
  ];
  if (undecided.length > 0) throw new UsageError(howToChoose(undecided));
  if (strays.length > 0)
    console.error(`Passed over ${count(strays.length, 'file')} that no one test case matches: ${someOf(strays)}.`);
  if (matched.length === 0) throw new UsageError(`${folder} holds no outputs. Name each after its test case.`);
  return matched.map(({ test, paths }) => [test, join(folder, ...paths)]);
}

// The IOI's Task Preparation System: as it is kept in git, and its export for CMS.
import { posix } from 'node:path';
import { z } from 'zod';
import { pace } from '../../../../common/text/pace.ts';
import { invalid, tooLarge } from '../../../base/refusal.ts';
import { runsContestants } from '../entries.ts';
import { harmless } from '../not-understood.ts';
import type { PackageFiles } from '../package-files.ts';
import { points, readJson, word } from '../settings-file.ts';
import { type DescribedTest, padded, type Reader, type Subtask, wordsIn } from './description.ts';
import { sourceNamed } from './gather-program.ts';

/** Each @include copies a whole set, so a short file could otherwise ask for endless work. */
const MAX_INCLUDED_TESTS = 200_000;

const problemJson = z.object({
  name: word,
  title: word.optional(),
  type: word.optional(),
  task_type: word.optional(),
  has_checker: z.boolean().default(true),
  has_manager: z.boolean().default(false),
  has_grader: z.boolean().default(true),
  grader_name: word.default('grader'),
  ...harmless('code', 'description', 'tps_web_url', 'protocol_version', 'time_limit', 'memory_limit', 'num_processes'),
  ...harmless('cpp_enabled', 'java_enabled', 'pascal_enabled', 'python_enabled', 'go_enabled', 'task_type_params'),
  // The contest's settings take the place of these keys.
  ...harmless('score_mode', 'score_precision', 'feedback_level'),
});
const subtasksJson = z.object({
  global_validators: z.array(word).default([]),
  ...harmless('subtask_sensitive_validators'),
  subtasks: z.record(z.string(), z.object({ index: z.number(), score: points, validators: z.array(word).default([]) })),
});
const exportedSubtask = z.object({
  score: points,
  testcases: z.array(word),
  ...harmless('output_only', 'output_optional'),
});
/** Solutions only try out the tests, so nothing else about them can change a score. */
const solutionsJson = z.record(z.string(), z.looseObject({ verdict: word }));

const stored = (folder: string, name: string): DescribedTest => ({
  name,
  input: { path: `${folder}/${name}.in` },
  answer: `${folder}/${name}.out`,
});

const storedIn = (files: PackageFiles, folder: string): DescribedTest[] =>
  files.below(folder).flatMap((path) => (path.endsWith('.in') ? stored(folder, posix.basename(path, '.in')) : []));

function inputOf(files: PackageFiles, [command = '', ...words]: string[]): DescribedTest['input'] {
  if (command === 'manual' || command === 'copy')
    return { path: posix.join(command === 'manual' ? 'gen/manual' : 'gen', words[0] ?? '') };
  return { generator: sourceNamed(files, `gen/${command}`) ?? `gen/${command}`, arguments: words };
}

/** The tests in gen/data, by subtask or test set. */
async function readGenData(
  files: PackageFiles,
  subtasks: ReadonlyMap<string, unknown>,
  nameOf: (set: string, own: number, all: number) => string,
): Promise<Map<string, Set<DescribedTest>>> {
  const sets = new Map<string, Set<DescribedTest>>();
  let current = '';
  let own = 0;
  let all = 0;
  let included = 0;
  for (const [index, line] of (await files.text('gen/data')).split(/\r?\n/).entries()) {
    await pace();
    const [command = '#', ...words] = wordsIn(line);
    if (command.startsWith('#')) continue;
    const place = `gen/data, line ${index + 1}`;
    if (command === '@subtask' || command === '@testset') {
      current = words[0] ?? '';
      own = 0;
      if (sets.has(current)) throw invalid(`${place}: an earlier set is called ${current} too. Join or rename them.`);
      // A subtask that subtasks.json lacks has no points, so its tests would vanish.
      if (command === '@subtask' && !subtasks.has(current)) files.notUnderstood.add(place, line.trim());
      sets.set(current, new Set());
      continue;
    }
    if (command.startsWith('@') && command !== '@include') {
      files.notUnderstood.add(place, line.trim());
      continue;
    }
    const set = sets.get(current);
    if (!set) throw invalid(`gen/data: "${line.slice(0, 60)}" comes before any @subtask. Add one above it.`);
    if (command === '@include') {
      for (const name of words) {
        if (!sets.has(name)) throw invalid(`gen/data: @include names ${name}, which is no earlier set. Correct it.`);
        included += sets.get(name)?.size ?? 0;
        if (included > MAX_INCLUDED_TESTS)
          throw tooLarge(
            `gen/data: @include repeats more test cases than the limit of ${MAX_INCLUDED_TESTS}. Remove some.`,
          );
        for (const test of sets.get(name) ?? []) set.add(test);
      }
      continue;
    }
    const name = nameOf(current, ++own, ++all);
    const folder = ['tests', 'public/tests'].find((one) => files.has(`${one}/${name}.in`));
    set.add(folder ? stored(folder, name) : { name, input: inputOf(files, [command, ...words]) });
  }
  return sets;
}

async function subtasksInGit(files: PackageFiles, isOutputOnly: boolean): Promise<[Subtask[], validators: string[]]> {
  const { subtasks, global_validators } = await readJson(subtasksJson, files, 'subtasks.json');
  const listed = new Map(Object.entries(subtasks).sort(([, a], [, b]) => a.index - b.index));
  const sets = await readGenData(files, listed, (set, own, all) =>
    isOutputOnly ? padded(all, 2) : `${listed.get(set)?.index ?? set}-${padded(own, 2)}`,
  );
  if ([...listed.values()].some(({ validators }) => validators.length > 0))
    files.notes.add('subtasks.json: the validators of single subtasks are not run.');
  return [
    [...listed].map(([name, { score }]) => ({
      name,
      aggregation: 'min',
      points: score,
      tests: [...(sets.get(name) ?? [])],
    })),
    global_validators.map((command) => `validator/${command.split(' ')[0]}`),
  ];
}

async function subtasksExported(files: PackageFiles): Promise<[Subtask[], validators: string[]]> {
  const subtasks: Subtask[] = [];
  for (const path of files.below('subtasks').filter((one) => one.endsWith('.json'))) {
    const { score, testcases } = await readJson(exportedSubtask, files, path);
    const name = posix.basename(path, '.json').replace(/^\d+-/, '');
    subtasks.push({ name, aggregation: 'min', points: score, tests: testcases.map((test) => stored('tests', test)) });
  }
  const tests = storedIn(files, 'tests');
  return [subtasks.length > 0 ? subtasks : [{ name: '', aggregation: 'sum', points: 100 / tests.length, tests }], []];
}

export const readTps: Reader = async (files) => {
  files.refuseBrokenLinks(/^(tests|gen|checker)\b/);
  const problem = await readJson(problemJson, files, 'problem.json');
  const type = problem.type ?? problem.task_type ?? 'Batch';
  if (['Communication', 'TwoSteps'].includes(type)) throw runsContestants('problem.json', `of the type ${type}`);
  if (problem.has_manager) throw runsContestants('problem.json', 'interactive');
  if (!['OutputOnly', 'Batch'].includes(type))
    throw invalid(`problem.json: the type "${type.slice(0, 40)}" is unknown. Write OutputOnly or Batch.`);
  const [all, validators] = await (problem.task_type
    ? subtasksExported(files)
    : subtasksInGit(files, type === 'OutputOnly'));
  const isSamples = ({ name, points }: Subtask): boolean => name === 'samples' && points === 0;
  const solutions = Object.entries(
    files.has('solutions.json') ? await readJson(solutionsJson, files, 'solutions.json') : {},
  );
  const solutionsThatAre = (...verdicts: string[]): string[] =>
    solutions.flatMap(([name, { verdict }]) => (verdicts.includes(verdict) ? `solution/${name}` : []));
  const hasChecker = problem.has_checker && (!problem.task_type || files.below('checker').length > 0);
  const examples = storedIn(files, 'public/examples');
  return {
    title: problem.title ?? problem.name,
    statements: [...files.paths.filter((path) => path === 'statement/index.md'), ...files.below('statements')].map(
      (path) => ({
        path,
        language: /^statements\/([a-z]{2,3})[_.]/.exec(path)?.[1] ?? 'en',
      }),
    ),
    attachments: [
      ...files.below('attachments'),
      ...files.below('public').filter((path) => !/^public\/\w+\//.test(path)),
    ],
    samples: examples.length > 0 ? examples : (all.find(isSamples)?.tests ?? []),
    subtasks: all.filter((subtask) => !isSamples(subtask)),
    checker: hasChecker
      ? { source: sourceNamed(files, 'checker/checker') ?? 'checker/checker.cpp', protocol: 'cms' }
      : null,
    solver: solutionsThatAre('model_solution')[0],
    wrongSolvers: solutionsThatAre('incorrect'),
    validators,
    grader: problem.has_grader
      ? sourceNamed(files, `grader/cpp/${problem.grader_name}`, `graders/${problem.grader_name}`)
      : undefined,
  };
};

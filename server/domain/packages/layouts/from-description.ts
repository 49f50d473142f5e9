import { posix } from 'node:path';
import type { Checker } from '../../../../common/jobs.ts';
import { languageOfFile } from '../../../../common/programs/languages.ts';
import type { Program } from '../../../../common/programs/program.ts';
import { pace } from '../../../../common/text/pace.ts';
import { scaledScore } from '../../../../common/verdict.ts';
import { someOf } from '../../../../common/verify/some-of.ts';
import { invalid, tooLarge } from '../../../base/refusal.ts';
import type { Limits } from '../../../base/settings.ts';
import {
  defaultTestSettings,
  emptyRules,
  type Group,
  type ProblemContent,
  type ProblemRules,
  type TestCaseContent,
  type TestKind,
} from '../../problems/model.ts';
import { inListOrder } from '../../problems/test-names.ts';
import { protocolFor } from '../../problems/testlib-header.ts';
import { asTitle, titlesWith } from '../../problems/titles.ts';
import { nameTestCases } from '../name-test-cases.ts';
import type { PackageFiles } from '../package-files.ts';
import { isTestlib } from '../program-layout.ts';
import { readInputs } from '../read-inputs.ts';
import { OUR_LANGUAGES } from '../read-program.ts';
import { takeStatement } from '../read-statement.ts';
import { shownSamplesOf } from '../shown-samples.ts';
import type { DescribedTest, Description, Subtask } from './description.ts';
import { gatherProgram } from './gather-program.ts';

const MAX_WRONG_SOLVERS = 50;

async function required(files: PackageFiles, path: string, role: string, folder: string): Promise<Program> {
  const program = await gatherProgram(files, path, folder);
  if (program) return program;
  throw invalid(
    files.has(path)
      ? `The ${role} ${path} is not in ${OUR_LANGUAGES}. Add its source in one of those.`
      : `The ${role} ${path} is not in the package. Add its source.`,
  );
}

async function checkersOf(files: PackageFiles, { checker }: Description): Promise<Checker[]> {
  if (!checker) return [];
  const { source, protocol } = checker;
  const program = typeof source === 'string' ? await required(files, source, 'checker', 'output_validator') : source;
  const header = Object.keys(program.files)
    .find(isTestlib)
    ?.slice(program.path.length + 1);
  const text = header && files.has(header) ? await files.startOf(header) : null;
  return [{ program, protocol: protocolFor(text, protocol) }];
}

/** An output-only task's checker seldom reads the answer, and its solution is then often slow or only partly right. */
async function ignoresAnswer(files: PackageFiles, { checker }: Description): Promise<boolean> {
  if (checker?.protocol !== 'cms' || typeof checker.source !== 'string' || languageOfFile(checker.source) !== 'cpp')
    return false;
  const source = await files.startOf(checker.source);
  if (/#\s*include\s*"(?!testlib)[^"/]*"/.test(source)) return false;
  if (source.includes('testlib.h')) return !/\bans\b|compareRemainingLines/.test(source);
  return source.includes('argv[3]') && !/argv(?!\[[013]\]|\[\]|\) *\{)/.test(source);
}

async function programsOf(
  files: PackageFiles,
  description: Description,
  lacks: { answers: boolean; inputs: boolean },
): Promise<Pick<ProblemRules, 'checkers' | 'solver' | 'trialSolvers' | 'validators' | 'generator'>> {
  const { solver: main, seededGenerator, grader, solverFiles } = description;
  const leftOut: string[] = [];
  const gather = async (paths: string[], role: string, needs: object): Promise<Program[]> => {
    const programs: Program[] = [];
    for (const path of new Set(paths)) {
      const program = await gatherProgram(files, path, role, needs);
      if (program) programs.push(program);
      else leftOut.push(path);
    }
    return programs;
  };
  const checkers = await checkersOf(files, description);
  const accepted = await gather(main ? [main] : [], 'submissions/accepted', { grader, solverFiles });
  const wrong = await gather(description.wrongSolvers.slice(0, MAX_WRONG_SOLVERS), 'submissions/rejected', {
    grader,
    solverFiles,
  });
  const validators = await gather(description.validators, 'input_validators', { validates: true });
  files.leaveOut(leftOut, `The judge cannot run these programs, and they are left out: ${someOf(leftOut)}.`);
  const needsAnswers = !seededGenerator && !(await ignoresAnswer(files, description));
  if (lacks.answers && accepted.length === 0 && checkers.length > 0 && needsAnswers)
    files.doubt(
      'The package lacks answers, and has no solution that the judge can run. A checker that reads them will judge wrongly.',
    );
  if (lacks.answers && accepted.length === 0 && checkers.length === 0)
    throw invalid(`The package lacks answers, and has no solution in ${OUR_LANGUAGES} to make them. Add either.`);
  if (grader)
    files.doubt(`Solutions are linked with ${grader}. Here contestants get only inputs, and send what it would print.`);
  return {
    checkers,
    validators,
    // With all answers at hand, a slow solution need not hold up the import.
    solver: ((lacks.answers || lacks.inputs) && needsAnswers && accepted.pop()) || null,
    trialSolvers: [
      ...accepted.map((program) => ({ program, expected: 'accepted' as const })),
      ...wrong.map((program) => ({ program, expected: 'rejected' as const })),
    ],
    generator: seededGenerator ? await required(files, seededGenerator, 'generator', 'generators') : null,
  };
}

interface Placed {
  test: DescribedTest & { points?: number };
  kind: TestKind;
  subtask?: Subtask;
}

/** A subtask that is just one test case, or their sum, needs no group, unless another requires it. */
function groupsOf(subtasks: Subtask[]): Group[] {
  const related = new Set(
    subtasks.flatMap(({ name, requires = [] }) => (requires.length > 0 ? [name, ...requires] : [])),
  );
  return subtasks
    .filter(
      ({ name, aggregation, tests }) =>
        related.has(name) || aggregation === 'pass-fail' || (aggregation !== 'sum' && tests.length > 1),
    )
    .map(({ name, aggregation, points, requires = [] }) => ({
      name: groupNameOf(name),
      aggregation,
      requires: requires.map(groupNameOf),
      ...(aggregation === 'product' && { points }),
    }));
}

const groupNameOf = (name: string): string =>
  name.replace(/[^\w-]/gu, (mark) => `u${mark.codePointAt(0)?.toString(16)}`);

/** A test case in several subtasks gets a name in each. Contestants need answer it only once. */
async function namesOf(placed: Placed[]): Promise<string[]> {
  const seen = new Set<string>();
  const places = placed.map(({ test: { name }, kind, subtask }, index) => {
    const stem = seen.has(`${kind} ${name}`) ? `${name}-in-${subtask?.name ?? index}` : name;
    seen.add(`${kind} ${name}`);
    return `${kind}/${stem.replaceAll('/', '-')}`;
  });
  if (new Set(places).size < places.length) throw invalid('A subtask lists a test case twice. Remove one.');
  const names = await nameTestCases(places, new Map());
  return places.map((place) => names.get(place) as string);
}

export async function fromDescription(
  files: PackageFiles,
  description: Description,
  limits: Limits,
): Promise<Omit<ProblemContent, 'origin'>> {
  const { subtasks, tolerance = null } = description;
  if (subtasks.reduce((sum, { tests }) => sum + tests.length, description.samples.length) > limits.packageFiles)
    throw tooLarge(`The package has more test cases than the limit of ${limits.packageFiles}. Remove some.`);
  const placed: Placed[] = [
    ...description.samples.map((test): Placed => ({ test, kind: 'sample' })),
    ...subtasks.flatMap((subtask) => subtask.tests.map((test): Placed => ({ test, kind: 'secret', subtask }))),
  ];
  if (!placed.some(({ kind }) => kind === 'secret')) throw invalid('The package describes no test cases. Add some.');
  const empty = subtasks.find(({ tests, points }) => tests.length === 0 && points > 0);
  if (empty) files.doubt(`The subtask ${empty.name} has no test cases, so its points cannot be earned.`);
  const stored = [...new Set(placed.flatMap(({ test: { input } }) => ('path' in input ? input.path : [])))];
  const missing = stored.find((path) => !files.has(path));
  if (missing) throw invalid(`The input ${missing} is not in the package. Add it.`);

  const programs = await programsOf(files, description, {
    answers: placed.some(({ test }) => !files.has(test.answer ?? '')),
    inputs: placed.some(({ test }) => !('path' in test.input)),
  });
  // A generator may give another input here than the one that a stored answer is for.
  const hasAnswer = ({ test: { answer, input } }: Placed): boolean =>
    files.has(answer ?? '') && ('path' in input || !programs.solver);
  const groups = groupsOf(subtasks);
  const names = await namesOf(placed);
  const inputs = await readInputs(files, stored, limits.inputBytes, () => false);
  const generators = new Map<string, Program>();
  const sourceOf = async (input: DescribedTest['input']): Promise<Pick<TestCaseContent, 'input' | 'recipe'>> => {
    if ('path' in input) return { input: inputs.get(input.path) ?? null, recipe: null };
    if ('text' in input) return { input: await files.takeText('input', input.text), recipe: null };
    if ('seed' in input) return { input: null, recipe: { ...input, personalArguments: null, hasSmallSeeds: true } };
    const program =
      generators.get(input.generator) ?? (await required(files, input.generator, 'generator', 'generators'));
    generators.set(input.generator, program);
    return { input: null, recipe: { program, seed: '', arguments: input.arguments, personalArguments: null } };
  };

  const testCases: TestCaseContent[] = [];
  const grouped = new Set(groups.map(({ name }) => name));
  for (const [index, one] of placed.entries()) {
    await pace();
    const { test, kind, subtask } = one;
    const name = names[index] as string;
    const group = groupNameOf(subtask?.name ?? '');
    testCases.push({
      name,
      kind,
      ...(await sourceOf(test.input)),
      suppliedAnswer: hasAnswer(one) ? await files.takeAsItIs(test.answer as string) : null,
      settings: {
        ...defaultTestSettings,
        group: grouped.has(group) ? group : '',
        maxScore: scaledScore(test.points ?? subtask?.points ?? 1),
        inputName: (name === test.name && test.inputName) || null,
        checkerArguments: [
          ...(subtask?.checkerArguments ?? []),
          ...(subtask && description.hidesMessages ? ['private'] : []),
        ],
        validatorArguments: test.validatorArguments ?? [],
      },
    });
  }
  const shown = await shownSamplesOf(
    files,
    testCases.map((testCase, index) => ({ testCase, ...placed[index]?.test.shown })),
  );
  const attachments = description.attachments.map((path): [string, string] => [posix.basename(path), path]);
  const title = asTitle(description.title) || 'Untitled';
  const statement = await takeStatement(files, description.statements, attachments, {
    rewrite: description.rewriteStatement,
  });
  return {
    title,
    titles: titlesWith(title, statement.language ?? 'en', description.titles ?? {}),
    example: false,
    statement: { ...statement, ...shown },
    rules: {
      ...emptyRules,
      ...programs,
      groups,
      comparison: {
        ...emptyRules.comparison,
        mode: 'lines',
        ignoreSpacing: true,
        absoluteTolerance: tolerance,
        relativeTolerance: tolerance,
      },
    },
    testCases: testCases.sort(inListOrder),
  };
}

import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ComparisonRules } from '../../../common/compare/rules.ts';
import { appendTo } from '../../../common/maps.ts';
import type { Program } from '../../../common/programs/program.ts';
import { pace } from '../../../common/text/pace.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import { invalid } from '../../base/refusal.ts';
import type { Group, ProblemRules, Recipe, Statement, TestCaseContent, TestSettings } from '../problems/model.ts';
import { inListOrder } from '../problems/test-names.ts';
import {
  comparisonFromFlags,
  type DataSettings,
  defaultValidatorRules,
  GROUP_FILES,
  groupFileOf,
  inherited,
  parentOf,
  readDataSettings,
  type SettingsByFolder,
} from './data-settings.ts';
import { googleSamples } from './google-samples.ts';
import { askAboutOwnGroups, askAboutUnreadScores } from './idle-settings.ts';
import type { LinejudgeSettings } from './linejudge-settings.ts';
import { nameTestCases } from './name-test-cases.ts';
import type { OpenPackage } from './open-package.ts';
import type { PackageFiles } from './package-files.ts';
import { readInputs } from './read-inputs.ts';
import { isSecret, scaled, scoresOf } from './scores.ts';
import { shownSamplesOf } from './shown-samples.ts';

type WithProgram = NonNullable<LinejudgeSettings['comparison']>;

interface TestSet {
  comparison: ComparisonRules;
  groups: Group[];
  testCases: TestCaseContent[];
  shown: Pick<Statement, 'shownSamples'>;
}

/** Reads data/. A test case is known by its place: its path below data/, without the extension. */
export async function readTestSet(
  open: OpenPackage,
  { validators, checkers }: Pick<ProblemRules, 'validators' | 'checkers'>,
  inputBytes: number,
): Promise<TestSet> {
  const { files, problem, settings } = open;
  const recipes = recipesByPlace(settings);
  const elsewhere = await googleSamples(files);
  const places = findPlaces(files, [...recipes.keys(), ...elsewhere.keys()]);
  const inputAt = (place: string): string => elsewhere.get(place)?.input ?? `data/${place}.in`;
  const answerAt = (place: string): string => elsewhere.get(place)?.answer ?? `data/${place}.ans`;
  const names = await nameTestCases(places, chosenNames(settings, new Set(places)));
  const { folders, cases } = await readAllSettings(open, places);
  const scores = scoresOf(problem, folders, places);
  for (const doubt of scores.doubts) files.doubt(doubt);
  for (const note of scores.notes ?? []) files.notes.add(note);
  askAboutUnreadScores(files, folders, cases, scores);
  const hasChecker = checkers.length > 0;
  const { measureProgram: _, ...comparison }: WithProgram =
    settings.comparison ?? defaultValidatorRules(problem, folders, hasChecker);

  const settingsAt = (place: string): TestSettings => {
    const setting = <Key extends keyof DataSettings>(key: Key): DataSettings[Key] | undefined =>
      cases.get(place)?.[key] ?? inherited(folders, parentOf(place), key);
    const flags = [...problem.validatorFlags, ...(setting('output_validator_args') ?? [])];
    const flagged = hasChecker || settings.comparison ? comparison : comparisonFromFlags(flags, place);
    const worth = scores.worthOf(place);
    const own = settings.test_cases[place] ?? {};
    return {
      group: own.group ?? worth.group,
      maxScore: own.points === undefined ? worth.maxScore : scaled(own.points),
      target: own.target ?? null,
      inputName: own.input_name ?? null,
      comparison: own.comparison ?? (isDeepStrictEqual(flagged, comparison) ? null : flagged),
      checkerArguments: own.checker_args ?? (hasChecker ? flags : []),
      validatorArguments: sharedArguments(files, validators, setting('input_validator_args') ?? []),
    };
  };

  const testCases = new Map<string, TestCaseContent>();
  for (const [place, name] of names) {
    await pace();
    const kind = isSecret(place) ? 'secret' : 'sample';
    const recipe = recipes.get(place) ?? null;
    testCases.set(place, { name, kind, input: null, suppliedAnswer: null, recipe, settings: settingsAt(place) });
  }

  // The large files come last, so that a fault in the settings is refused at once.
  const inputPaths = places.map(inputAt).filter((path) => files.has(path));
  const inputs = await readInputs(files, inputPaths, inputBytes, (path) =>
    Boolean(settings.test_cases[path.slice('data/'.length, -'.in'.length)]?.input_name),
  );
  for (const [place, testCase] of testCases) {
    testCase.input = inputs.get(inputAt(place)) ?? null;
    if (files.has(answerAt(place))) testCase.suppliedAnswer = await files.takeAsItIs(answerAt(place));
  }
  await files.noteCodePage(inputPaths);
  await files.noteCodePage(places.map(answerAt).filter((path) => files.has(path)));
  askAboutOwnGroups(open, [...testCases.values()]);
  const shown = await shownSamplesOf(
    files,
    [...testCases].map(([place, testCase]) => ({
      testCase,
      input: `data/${place}.in.statement`,
      answer: `data/${place}${files.has(`data/${place}.ans.statement`) ? '.ans.statement' : '.out'}`,
    })),
  );
  const groups = settings.groups ?? scores.groups;
  return { comparison, groups, testCases: [...testCases.values()].sort(inListOrder), shown };
}

function recipesByPlace({ recipes }: LinejudgeSettings): Map<string, Recipe> {
  return new Map(
    Object.entries(recipes).map(([key, { seed, args, personal_args = null, small_seeds }]) => [
      /^(sample|secret)\//.test(key) ? key : `secret/${key}`,
      { seed, arguments: args, personalArguments: personal_args, ...(small_seeds && { hasSmallSeeds: true }) },
    ]),
  );
}

function findPlaces(files: PackageFiles, generated: string[]): string[] {
  // A folder named after a test case, plus ".files", holds files for the solver's working folder.
  const data = files.paths.filter((path) => /^data\/(sample|secret)\//.test(path) && !path.includes('.files/'));
  const placeOf = (path: string): string => path.slice('data/'.length, path.lastIndexOf('.'));
  const places = new Set([...data.filter((path) => path.endsWith('.in')).map(placeOf), ...generated]);
  const strays = data.filter((path) => path.endsWith('.ans') && !places.has(placeOf(path)));
  const note = `These answers have no input beside them, and are left out: ${someOf(strays)}.`;
  files.leaveOut(strays, note);
  if (strays.length > 0) files.doubt(note);
  return [...places].sort();
}

function chosenNames({ test_cases }: LinejudgeSettings, places: Set<string>): Map<string, string> {
  const names = new Map<string, string>();
  for (const [place, { name }] of Object.entries(test_cases)) {
    if (name !== undefined) names.set(place, name);
    if (places.has(place)) continue;
    throw invalid(`linejudge.yaml: test_cases: ${place}: There is no data/${place}.in. Correct or remove this entry.`);
  }
  return names;
}

async function readAllSettings(
  { files, problem }: OpenPackage,
  places: string[],
): Promise<{ folders: SettingsByFolder; cases: Map<string, DataSettings> }> {
  const filesByUnusedKey = new Map<string, string[]>();
  const read = async (path: string): Promise<DataSettings> => {
    const settings = await readDataSettings(files, path, problem);
    const unused = [...(settings.args ? ['args'] : []), ...(settings.grading === 'custom' ? ['grading: custom'] : [])];
    for (const key of unused) appendTo(filesByUnusedKey, key, path);
    return settings;
  };

  const folderNames = new Set(['', 'sample', 'secret']);
  for (const place of places) for (let up = parentOf(place); up !== ''; up = parentOf(up)) folderNames.add(up);
  const folders: SettingsByFolder = new Map();
  for (const folder of folderNames) {
    const path = groupFileOf(files, folder);
    if (path) folders.set(folder, await read(path));
  }
  const cases = new Map<string, DataSettings>();
  for (const place of places) {
    const path = `data/${place}.yaml`;
    if (files.has(path) && !GROUP_FILES.includes(posix.basename(path))) cases.set(place, await read(path));
  }
  for (const [key, paths] of filesByUnusedKey) {
    const note = `"${key}" is not honoured, in ${someOf(paths)}.`;
    if (key === 'grading: custom') files.doubt(note);
    else files.notes.add(note);
  }
  return { folders, cases };
}

/** The format can give each validator its own arguments. Ours all get the same. */
function sharedArguments(
  files: PackageFiles,
  validators: Program[],
  given: string[] | Record<string, string[]>,
): string[] {
  if (Array.isArray(given)) return given;
  const byName = new Map(Object.entries(given));
  const [first = [], ...others] = validators.map(({ path }) => {
    const { name, base } = posix.parse(path);
    // The legacy form is {name, flags}.
    const isNamed = [name, base].includes(given.name?.[0] ?? name);
    return byName.get(base) ?? byName.get(name) ?? (isNamed ? given.flags : undefined) ?? [];
  });
  if (others.every((other) => isDeepStrictEqual(other, first))) return first;
  files.notes.add('Different arguments for each input validator are not honoured: there, they all run with none.');
  return [];
}

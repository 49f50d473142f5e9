import { isDeepStrictEqual } from 'node:util';
import type { ComparisonRules } from '../../../common/compare/rules.ts';
import { groupedBy } from '../../../common/grouped-by.ts';
import { exactPoints, POINT } from '../../../common/verdict.ts';
import type { ZipEntries } from '../../base/uploads/archives.ts';
import {
  type Group,
  type ProblemContent,
  type ProblemRules,
  shownSampleOf,
  type TestCaseContent,
} from '../problems/model.ts';
import { groupedScore } from '../standings/grouped-score.ts';
import { type DataSettings, GROUP_FILES, parentOf, type SettingsByFolder } from './data-settings.ts';
import { isClutter } from './entries.ts';
import { emptyGroups } from './idle-settings.ts';
import { type WrittenSettings, writtenComparison } from './linejudge-settings.ts';
import { suggestedName } from './name-test-cases.ts';
import { scoresOf } from './scores.ts';
import { yamlText } from './yaml-text.ts';

type Placed = Map<string, TestCaseContent>;

export function isScoring({ rules, testCases }: ProblemContent): boolean {
  const isUnusual = ({ kind, settings }: TestCaseContent): boolean => kind === 'secret' && settings.maxScore !== POINT;
  return rules.groups.length > 0 || testCases.some(isUnusual);
}

/**
 * Adds data/ to `entries`, saying in the format's own files all that they can say.
 * Returns the settings for linejudge.yaml that correct whatever an import would still get wrong.
 */
export function exportTestSet(content: ProblemContent, entries: ZipEntries): WrittenSettings {
  const { rules } = content;
  const placed: Placed = new Map(content.testCases.map((testCase) => [placeOf(testCase), testCase]));
  const scoring = isScoring(content);
  const folders: SettingsByFolder = scoring ? scoreSettings(rules.groups, placed) : new Map();

  for (const [folder, members] of byTopFolder(placed)) {
    const [first = {}, ...others] = [...members.values()].map((testCase) => argumentsOf(rules, testCase));
    // Arguments for data/secret would be inherited by its groups.
    const hasGroups = folder === 'secret' && [...placed.keys()].some((place) => topFolderOf(place).includes('/'));
    const isShared = !hasGroups && others.every((other) => isDeepStrictEqual(other, first));
    if (isShared) folders.set(folder, { ...folders.get(folder), ...first });
    else for (const [place, member] of members) addSettings(entries, `data/${place}.yaml`, argumentsOf(rules, member));
  }
  for (const [folder, settings] of folders) addSettings(entries, `data/${folder}/test_group.yaml`, settings);

  const read = scoresOf({ scoring, isLegacy: false, validation: [] }, folders, [...placed.keys()]);
  const recipes: [string, NonNullable<WrittenSettings['recipes']>[string]][] = [];
  const corrections: NonNullable<WrittenSettings['test_cases']> = {};
  for (const [place, testCase] of placed) {
    const { name, input, suppliedAnswer, recipe, settings } = testCase;
    const shown = shownSampleOf(content.statement, testCase);
    if (shown?.input !== undefined) entries.set(`data/${place}.in.statement`, shown.input);
    if (shown?.answer !== undefined) entries.set(`data/${place}.ans.statement`, shown.answer);
    if (input) entries.set(`data/${place}.in`, input);
    if (suppliedAnswer) entries.set(`data/${place}.ans`, suppliedAnswer);
    if (recipe && !recipe.program) {
      const personal_args = recipe.personalArguments ?? undefined;
      const key = parentOf(place) === 'secret' ? place.slice('secret/'.length) : place;
      recipes.push([
        key,
        { seed: recipe.seed, args: recipe.arguments, personal_args, small_seeds: recipe.hasSmallSeeds },
      ]);
    }
    const { group, maxScore } = read.worthOf(place);
    const correction = {
      name: name === suggestedName(place) ? undefined : name,
      group: settings.group === group ? undefined : settings.group,
      points: settings.maxScore === maxScore ? undefined : pointsOf(settings.maxScore),
      target: settings.target ?? undefined,
      input_name: settings.inputName ?? undefined,
      comparison: settings.comparison ? writtenComparison(settings.comparison) : undefined,
      checker_args: rules.checkers.length === 0 ? unlessEmpty(settings.checkerArguments) : undefined,
    };
    if (Object.values(correction).some((value) => value !== undefined)) corrections[place] = correction;
  }
  return {
    comparison: writtenComparison(
      rules.comparison,
      rules.checkers.find(({ protocol }) => protocol === 'measure')?.program.path,
    ),
    recipes: Object.fromEntries(recipes),
    groups: isDeepStrictEqual(rules.groups, read.groups) ? undefined : rules.groups,
    // A group outlasts its test cases, and an import would then take its name for a mistake.
    empty_groups: emptyGroups(rules.groups, content.testCases),
    test_cases: corrections,
  };
}

function placeOf({ name, kind, settings: { group } }: TestCaseContent): string {
  const folders = kind === 'secret' ? group.split('/') : [];
  const areSafe = folders.every((folder) => /^\w[\w-]*$/.test(folder) && !isClutter(folder));
  // A test case's settings file must not pass for its group's. No test case's name ends in a hyphen.
  const stem = GROUP_FILES.includes(`${name}.yaml`) ? `${name}-` : name;
  return [kind, ...(areSafe ? folders : []), stem].join('/');
}

/** The format has settings for `sample`, `secret` and the folders directly in `secret`. */
const topFolderOf = (place: string): string => parentOf(place).split('/', 2).join('/');

function byTopFolder(placed: Placed): Map<string, Placed> {
  const folders = groupedBy(placed, ([place]) => topFolderOf(place));
  return new Map([...folders].map(([folder, members]) => [folder, new Map(members)]));
}

const pointsOf = (score: number | null): number | 'unbounded' => (score === null ? 'unbounded' : exactPoints(score));

const unlessEmpty = (words: string[]): string[] | undefined => (words.length > 0 ? words : undefined);

function addSettings(entries: ZipEntries, path: string, settings: DataSettings): void {
  if (Object.values(settings).some((value) => value !== undefined)) entries.set(path, yamlText(settings));
}

function scoreSettings(groups: Group[], placed: Placed): SettingsByFolder {
  const folders = byTopFolder(placed);
  folders.delete('sample');
  folders.set('secret', new Map([...placed].filter(([, { kind }]) => kind === 'secret')));
  const settings: SettingsByFolder = new Map();
  for (const [folder, members] of folders) {
    const name = folder.slice('secret/'.length);
    const { aggregation = 'sum', requires = [] } = groups.find((group) => group.name === name) ?? {};
    const applying = name === '' ? groups : groups.filter((group) => group.name.split('/')[0] === name);
    settings.set(folder, {
      max_score: bestScore(applying, [...members.values()]),
      score_aggregation:
        aggregation === 'avg' || aggregation === 'max' ? 'sum' : aggregation === 'product' ? 'min' : aggregation,
      require_pass: unlessEmpty(requires.map((required) => `secret/${required}`).filter((other) => folders.has(other))),
    });
  }
  return settings;
}

/** The format allows whole points only. */
function bestScore(groups: Group[], members: TestCaseContent[]): number | 'unbounded' {
  if (members.some(({ settings }) => settings.maxScore === null)) return 'unbounded';
  const best = new Map(members.map(({ settings }, id) => [id, { score: settings.maxScore ?? 0, accepted: true }]));
  const secret = new Map(members.map(({ settings }, id) => [id, settings.group]));
  return Math.min(1e9, Math.round(groupedScore(best, { secret, groups }) / POINT));
}

function argumentsOf({ checkers, comparison }: ProblemRules, { settings }: TestCaseContent): DataSettings {
  const flags = checkers.length > 0 ? settings.checkerArguments : nearestFlags(settings.comparison ?? comparison);
  return { input_validator_args: unlessEmpty(settings.validatorArguments), output_validator_args: unlessEmpty(flags) };
}

/** The closest flags of the format's default validator, which is all that other judges know. */
function nearestFlags({ mode, ignoreCase, ignoreSpacing, ...tolerances }: ComparisonRules): string[] {
  const { absoluteTolerance: absolute, relativeTolerance: relative } = tolerances;
  return [
    ...(ignoreCase ? [] : ['case_sensitive']),
    ...(mode === 'exact' || (mode === 'tokens' && !ignoreSpacing) ? ['space_change_sensitive'] : []),
    ...(absolute === null ? [] : ['float_absolute_tolerance', String(absolute)]),
    ...(relative === null ? [] : ['float_relative_tolerance', String(relative)]),
  ];
}

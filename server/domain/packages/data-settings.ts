import { posix } from 'node:path';
import { z } from 'zod';
import type { ComparisonRules } from '../../../common/compare/rules.ts';
import { rulesFromValidatorFlags } from '../../../common/compare/validator-flags.ts';
import { invalid } from '../../base/refusal.ts';
import { withConstants } from './constants.ts';
import { harmless } from './not-understood.ts';
import type { ProblemSettings } from './problem-settings.ts';
import { oneOf, parseSettings, points, pointsOrUnbounded, type SettingsSource, word, words } from './settings-file.ts';

export const GROUP_FILES = ['test_group.yaml', 'testdata.yaml'];

const aggregation = oneOf('pass-fail', 'sum', 'min');
const validatorArguments = z.union([words, z.record(z.string(), words)], 'Write a list of words, or a map of lists.');

/** The flags of the format's default grader. */
const GRADER_FLAGS = [
  ...['sum', 'avg', 'min', 'max', 'worst_error', 'no_errors', 'first_error'],
  ...['always_accept', 'accept_if_any_accepted', 'ignore_sample'],
];

const dataYaml = z.object({
  ...harmless('args', 'hint', 'description', 'full_feedback'),
  ...harmless('input_visualizer_args', 'output_visualizer_args', 'static_validator_args'),
  input_validator_args: validatorArguments.optional(),
  output_validator_args: words.optional(),
  max_score: pointsOrUnbounded.optional(),
  score_aggregation: aggregation.optional(),
  require_pass: words.optional(),
  // The drafts of 2023-07.
  scoring: z
    .object({
      score: pointsOrUnbounded.optional(),
      aggregation: aggregation.optional(),
      require_pass: words.optional(),
    })
    .optional(),
  // The legacy format's keys.
  input_validator_flags: validatorArguments.optional(),
  output_validator_flags: words.optional(),
  accept_score: points.optional(),
  reject_score: word.optional(),
  range: words.optional(),
  grading: word.optional(),
  grader_flags: words.optional(),
  on_reject: word.optional(),
});

/** The settings of a folder below data/, or of one test case. */
export type DataSettings = z.output<typeof dataYaml>;

/** Settings by the path of a folder below data/, with '' for data/ itself. */
export type SettingsByFolder = Map<string, DataSettings>;

export const parentOf = (place: string): string => place.slice(0, Math.max(0, place.lastIndexOf('/')));

export function groupFileOf(source: SettingsSource, folder: string): string | undefined {
  return GROUP_FILES.map((name) => posix.join('data', folder, name)).find((path) => source.has(path));
}

export async function readDataSettings(
  source: SettingsSource,
  path: string,
  { constants }: ProblemSettings,
): Promise<DataSettings> {
  const given = await parseSettings(dataYaml, source, path, withConstants(constants, path, await source.text(path)));
  const { grading = 'default', on_reject = 'break', grader_flags = [] } = given;
  if (!['default', 'custom'].includes(grading)) source.notUnderstood.add(path, `grading: ${grading}`);
  if (!['break', 'continue'].includes(on_reject)) source.notUnderstood.add(path, `on_reject: ${on_reject}`);
  for (const flag of grader_flags)
    if (!GRADER_FLAGS.includes(flag.toLowerCase())) source.notUnderstood.add(path, `grader_flags: ${flag}`);
  const modern: DataSettings = {
    input_validator_args: given.input_validator_flags,
    output_validator_args: given.output_validator_flags,
    max_score: given.scoring?.score,
    score_aggregation: given.scoring?.aggregation,
    require_pass: given.scoring?.require_pass,
  };
  return { ...modern, ...given };
}

/** A setting from the nearest folder that has it, going up from `folder`. */
export function inherited<Key extends keyof DataSettings>(
  folders: SettingsByFolder,
  folder: string,
  key: Key,
): DataSettings[Key] | undefined {
  return folders.get(folder)?.[key] ?? (folder === '' ? undefined : inherited(folders, parentOf(folder), key));
}

/** `place` is the folder or test case that the flags apply to. */
export function comparisonFromFlags(flags: string[], place: string): ComparisonRules {
  try {
    return rulesFromValidatorFlags(flags);
  } catch (error) {
    const where = `validator_flags in problem.yaml, or the output validator's arguments for data/${place}`;
    throw invalid(`${(error as Error).message} Correct ${where}.`);
  }
}

/** The rules of the format's default validator, with the flags that hold for data/secret. */
export function defaultValidatorRules(
  problem: ProblemSettings,
  folders: SettingsByFolder,
  hasChecker: boolean,
): ComparisonRules {
  const flags = [...problem.validatorFlags, ...(inherited(folders, 'secret', 'output_validator_args') ?? [])];
  return comparisonFromFlags(hasChecker ? [] : flags, 'secret');
}

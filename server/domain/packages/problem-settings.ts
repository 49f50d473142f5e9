import { z } from 'zod';
import { invalid } from '../../base/refusal.ts';
import { harmless } from './not-understood.ts';
import { parseSettings, type SettingsSource, word, words } from './settings-file.ts';

const TYPES = ['pass-fail', 'scoring', 'submit-answer', 'interactive', 'multi-pass'];

/** Keys that only describe the problem, and go back out with an export. */
const DESCRIPTIVE = [
  'uuid',
  'version',
  'credits',
  'source',
  'license',
  'rights_owner',
  'keywords',
  'embargo_until',
] as const;

const lowerCaseWords = words.transform(
  (given): string[] =>
    given
      .join()
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [],
);

const wordOrMap = z.union([word, z.record(z.string(), word)], 'Write one value, or a map of them.');

const VALIDATIONS = ['default', 'custom', 'score', 'interactive', 'multi-pass'];

const grading = z.object({ objective: word.optional(), ...harmless('show_test_data_groups') });

const problemYaml = z.object({
  ...harmless(...DESCRIPTIVE, 'author', 'limits', 'languages', 'libraries', 'allow_file_writing'),
  problem_format_version: word.default('legacy'),
  type: lowerCaseWords.default([]),
  name: wordOrMap.optional(),
  validation: lowerCaseWords.default([]),
  validator_flags: words.default([]),
  // The same key, as Google's archive spells it.
  output_validator_flags: words.default([]),
  grading: grading.optional(),
  scoring: grading.optional(),
  constants: z.record(z.string(), wordOrMap).default({}),
  source_url: word.optional(),
});

/** problem.yaml, in the same terms whichever version of the format it is in. */
export interface ProblemSettings {
  isLegacy: boolean;
  scoring: boolean;
  isMinimised: boolean;
  /** The kind of problem, if it is one in which the contestant's program talks to the judge. */
  dialogue: string | null;
  /** A legacy package says whether it has a checker, and whether that gives scores. */
  validation: string[];
  validatorFlags: string[];
  /** The titles, by language. */
  titles: Record<string, string>;
  /** The constants, by the name between the braces: `limit`, `limit.value`, `limit.tex`. */
  constants: Map<string, string>;
  metadata: Record<string, unknown>;
  notes: string[];
}

export async function readProblemSettings(source: SettingsSource): Promise<ProblemSettings> {
  const given = await parseSettings(problemYaml, source, 'problem.yaml', await source.text('problem.yaml'));
  const version = given.problem_format_version;
  const types = given.type;
  const strange = types.find((type) => !TYPES.includes(type));
  if (strange) throw invalid(`problem.yaml: type: ${strange} is not a type of problem. Write pass-fail or scoring.`);

  const objective = (given.grading?.objective ?? given.scoring?.objective ?? 'max').toLowerCase();
  const ask = (text: string): void => source.notUnderstood.add('problem.yaml', text);
  if (!/^(legacy|2023-07|2025-09)/.test(version)) ask(`problem_format_version: ${version}`);
  if (objective !== 'min' && objective !== 'max') ask(`objective: ${objective}`);
  for (const mode of given.validation) if (!VALIDATIONS.includes(mode)) ask(`validation: ${mode}`);

  return {
    isLegacy: version.startsWith('legacy'),
    scoring: types.includes('scoring'),
    isMinimised: objective === 'min',
    dialogue: [...types, ...given.validation].find((type) => type === 'interactive' || type === 'multi-pass') ?? null,
    validation: given.validation,
    validatorFlags: [...given.validator_flags, ...given.output_validator_flags],
    titles: typeof given.name === 'string' ? { en: given.name } : (given.name ?? {}),
    constants: constantsOf(given),
    metadata: metadataOf(given),
    notes: given.limits ? ["problem.yaml: limits are not used: the judge runs no contestant's program."] : [],
  };
}

function constantsOf({ constants }: z.output<typeof problemYaml>): Map<string, string> {
  const values = new Map<string, string>();
  for (const [name, given] of Object.entries(constants)) {
    for (const [variant, value] of Object.entries(typeof given === 'string' ? { value: given } : given)) {
      values.set(`${name}.${variant}`, value);
      if (variant === 'value') values.set(name, value);
    }
  }
  return values;
}

function metadataOf(given: z.output<typeof problemYaml>): Record<string, unknown> {
  const { author, credits = author, source, source_url: url, keywords } = given;
  const modern: Record<string, unknown> = {
    ...given,
    credits,
    source: url ? { name: source ?? url, url } : source,
    keywords: typeof keywords === 'string' ? words.parse(keywords) : keywords,
  };
  return Object.fromEntries(DESCRIPTIVE.flatMap((key) => (modern[key] === undefined ? [] : [[key, modern[key]]])));
}

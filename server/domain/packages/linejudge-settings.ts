import { z } from 'zod';
import { maskFault } from '../../../common/compare/masks.ts';
import type { ComparisonRules } from '../../../common/compare/rules.ts';
import { CHECKER_PROTOCOLS } from '../../../common/jobs.ts';
import { BUILT_IN_MEASURES, type BuiltInMeasure } from '../../../common/table/measures.ts';
import { HIGHEST_VALUE, OBJECTIVES } from '../../../common/values.ts';
import { level, topics } from '../problems/classification.ts';
import { inputName } from '../problems/input-names.ts';
import { acceptedAnswers } from '../problems/puzzles.ts';
import { NotUnderstood } from './not-understood.ts';
import {
  amount,
  anyNumber,
  oneOf,
  parseSettings,
  points,
  pointsOrUnbounded,
  type SettingsSource,
  word,
  words,
  yesOrNo,
} from './settings-file.ts';

export const LINEJUDGE_FILE = 'linejudge.yaml';

/** The value of `reference_solver` for a problem that has none, whatever lies in submissions/accepted. */
export const NO_SOLVER = 'none';

/** A strict schema. The settings are Linejudge's own, so an unknown key is a typing mistake. */
function only<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(', ');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `There is no setting ${issue.keys.join(' or ')}. The settings here are ${known}.`
        : `Write settings here as "key: value", from among ${known}.`,
  });
}

const path = word
  .transform((given) => given.replaceAll('\\', '/').replace(/^\.\/|\/$/g, ''))
  .refine(
    (given) => !/^\/|(^|\/)\.\.(\/|$)/.test(given),
    'Write a path inside the package, without .. or a leading /.',
  );

const mask = z.string().superRefine((pattern, context) => {
  const message = maskFault(pattern);
  if (message) context.addIssue({ code: 'custom', message });
});

const isBuiltIn = (measure: string): measure is BuiltInMeasure => BUILT_IN_MEASURES.some((name) => name === measure);

const comparison = only({
  mode: oneOf('lines', 'tokens', 'exact', 'table').default('lines'),
  measure: path
    .refine(
      (given) => isBuiltIn(given) || /[./]/.test(given),
      `Use one of ${BUILT_IN_MEASURES.join(', ')}, or a program's path.`,
    )
    .optional(),
  ignore_case: yesOrNo.default(false),
  ignore_spacing: yesOrNo.default(false),
  ignore_blank_lines: yesOrNo.default(false),
  absolute_tolerance: amount.optional(),
  relative_tolerance: amount.optional(),
  masks: z.array(mask).default([]),
})
  .refine(
    ({ mode, measure }) => (mode === 'table') === (measure !== undefined),
    `A measure goes with "mode: table", which needs one of ${BUILT_IN_MEASURES.join(', ')}, or a program's path.`,
  )
  .transform((given): ComparisonRules & { measureProgram?: string } => ({
    mode: given.mode,
    ...(given.measure &&
      (isBuiltIn(given.measure) ? { measure: given.measure } : { measure: 'own', measureProgram: given.measure })),
    ignoreCase: given.ignore_case,
    ignoreSpacing: given.ignore_spacing,
    ignoreBlankLines: given.ignore_blank_lines,
    absoluteTolerance: given.absolute_tolerance ?? null,
    relativeTolerance: given.relative_tolerance ?? null,
    masks: given.masks,
  }));

/** `measureProgram` is the path of a measure of one's own. */
export function writtenComparison(rules: ComparisonRules, measureProgram?: string): z.input<typeof comparison> {
  return {
    mode: rules.mode,
    measure: measureProgram ?? rules.measure,
    ignore_case: rules.ignoreCase || undefined,
    ignore_spacing: rules.ignoreSpacing || undefined,
    ignore_blank_lines: rules.ignoreBlankLines || undefined,
    absolute_tolerance: rules.absoluteTolerance ?? undefined,
    relative_tolerance: rules.relativeTolerance ?? undefined,
    masks: rules.masks.length > 0 ? rules.masks : undefined,
  };
}

const recipe = only({
  seed: word,
  args: words.default([]),
  personal_args: words.optional(),
  small_seeds: yesOrNo.optional(),
});

const testCase = only({
  name: word.optional(),
  group: word.optional(),
  points: pointsOrUnbounded.optional(),
  target: anyNumber.refine((given) => Math.abs(given) <= HIGHEST_VALUE, 'A value is limited to ±1e18.').optional(),
  input_name: word.pipe(inputName).optional(),
  comparison: comparison
    .refine(({ measure }) => measure !== 'own', 'Only the whole problem can have a program as its measure.')
    .optional(),
  checker_args: words.optional(),
});

const group = only({
  name: word,
  aggregation: oneOf('sum', 'avg', 'min', 'max', 'product', 'pass-fail').default('sum'),
  points: points.optional(),
  requires: words.default([]),
});

const linejudgeSettings = only({
  example: yesOrNo.default(false),
  level: word
    .transform((given): unknown => given)
    .pipe(level)
    .optional(),
  topics: topics.optional(),
  statement: path.optional(),
  figures: z.array(path).default([]),
  reference_solver: path.optional(),
  generator: path.optional(),
  visualiser: path.optional(),
  objective: oneOf(...OBJECTIVES).optional(),
  checkers: z.record(path, oneOf(...CHECKER_PROTOCOLS)).optional(),
  zero_is_valid: yesOrNo.optional(),
  companions: z.record(path, z.array(path)).default({}),
  comparison: comparison.optional(),
  puzzle: only({
    answers: z.array(word, 'Write a list of answers, such as [piano, a piano].').pipe(acceptedAnswers),
  }).optional(),
  recipes: z.record(path, recipe).default({}),
  groups: z.array(group).optional(),
  empty_groups: z.array(word).default([]),
  test_cases: z.record(path, testCase).default({}),
  notes: z.array(z.string()).default([]),
});

/** What we need to know beyond the ICPC package format. */
export type LinejudgeSettings = z.output<typeof linejudgeSettings>;

export type WrittenSettings = z.input<typeof linejudgeSettings>;

export async function readLinejudgeSettings(source: SettingsSource): Promise<LinejudgeSettings> {
  const text = source.has(LINEJUDGE_FILE) ? await source.text(LINEJUDGE_FILE) : '';
  // The schema refuses unknown keys, so the keys that it renames need not be reported.
  return parseSettings(linejudgeSettings, { notUnderstood: new NotUnderstood() }, LINEJUDGE_FILE, text);
}

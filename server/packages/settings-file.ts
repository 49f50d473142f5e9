import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { maskFault } from '../../worker/compare/masks.ts';
import type { ComparisonRules } from '../../worker/compare/rules.ts';
import { invalid } from '../refusal.ts';

const tolerance = z.number().nonnegative().nullable().default(null);
const words = z.array(z.coerce.string());

const comparison = z
  .strictObject({
    mode: z.enum(['lines', 'tokens', 'exact']).default('lines'),
    ignore_case: z.boolean().default(false),
    ignore_spacing: z.boolean().default(false),
    ignore_blank_lines: z.boolean().default(false),
    absolute_tolerance: tolerance,
    relative_tolerance: tolerance,
    masks: z
      .array(
        z.string().superRefine((mask, context) => {
          const message = maskFault(mask);
          if (message) context.addIssue({ code: 'custom', message });
        }),
      )
      .default([]),
  })
  .transform(
    (given): ComparisonRules => ({
      mode: given.mode,
      ignoreCase: given.ignore_case,
      ignoreSpacing: given.ignore_spacing,
      ignoreBlankLines: given.ignore_blank_lines,
      absoluteTolerance: given.absolute_tolerance,
      relativeTolerance: given.relative_tolerance,
      masks: given.masks,
    }),
  );

/** linejudge.yaml: what we need to know beyond the ICPC package format. */
export const linejudgeSettings = z.strictObject({
  example: z.boolean().default(false),
  reference_solver: z.string().optional(),
  generator: z.string().optional(),
  comparison: comparison.prefault({}),
  recipes: z
    .record(
      z.string(),
      z.strictObject({ seed: z.coerce.string(), args: words.default([]), personal_args: words.optional() }),
    )
    .default({}),
});

export function parseSettings<Schema extends z.ZodType>(schema: Schema, path: string, text: string): z.output<Schema> {
  let value: unknown;
  try {
    value = parseYaml(text);
  } catch (error) {
    throw invalid(`${path} is not valid YAML: ${(error as Error).message}`);
  }
  const result = schema.safeParse(value ?? {});
  if (result.success) return result.data;
  throw invalid(result.error.issues.map((issue) => `${[path, ...issue.path].join(': ')}: ${issue.message}`).join('\n'));
}

import { z } from 'zod';
import { joined, say, type Text } from '../../common/words/say.ts';
import { isVisible } from './plain-text.ts';
import { invalid } from './refusal.ts';

const fieldMessages = new Map<string, Text>();

/** A schema's message must be a string, so this returns one by which `parse` finds the translatable text again. */
export function asFieldMessage(words: Text): string {
  fieldMessages.set(`${words}`, words);
  return `${words}`;
}

export const REQUIRED = asFieldMessage(say('This is required.'));
export const atMost = (most: number): string =>
  asFieldMessage(say('Use at most {most, plural, one {# character} other {# characters}}.', { most }));

/** Checks what a request brought. Every fault is reported at once, each under its field. */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value, {
    error(issue) {
      if (issue.code !== 'unrecognized_keys') return issue.input === undefined ? REQUIRED : undefined;
      const known = schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
      return `There is no field called "${issue.keys[0]?.slice(0, 100)}". Use ${known.join(', ')}.`;
    },
  });
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 20)
    .map(({ path, message }) => ({ field: path.join('.'), message: fieldMessages.get(message) ?? message }));
  const refusal = invalid(
    joined(
      faults.map(({ field, message }) => joined([field, message], ': ')),
      ' ',
    ),
  );
  for (const { field, message } of faults) refusal.fields[field] ??= message;
  throw refusal;
}

/** Drops undefined fields, so that they do not overwrite others in a merge. */
export const withoutUndefined = <Fields extends object>(
  fields: Fields,
): { [Key in keyof Fields]: Exclude<Fields[Key], undefined> } =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as never;

/** A schema for one line of users' text. Control characters could fake other text in a file or a terminal. */
export function textLine(longest: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(longest, atMost(longest))
    .regex(/^\P{Cc}*$/u, asFieldMessage(say('Use one line, without control characters.')));
}

export function requiredLine(longest: number): z.ZodString {
  return textLine(longest)
    .min(1, REQUIRED)
    .refine(
      (given) => !given || isVisible(given),
      asFieldMessage(say('This holds only invisible characters. Type it again.')),
    );
}

export const slug = z
  .string()
  .trim()
  .regex(/^[a-z0-9][a-z0-9_-]{0,35}$/, 'Use 1 to 36 lower-case letters, digits, hyphens or underscores.');

export function wholeNumber(least: number, most: number): z.ZodCoercedNumber {
  const message = `Use a whole number from ${least} to ${most}.`;
  return z.coerce.number(message).int(message).min(least, message).max(most, message);
}

export const oneOf = <Name extends string>(names: Name[]): z.ZodEnum<{ [N in Name]: N }> =>
  z.enum(names, `Use ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names)}.`);

/** The ticked boxes of one name. A form sends a plain string if only one is ticked. */
export const manyFromForm = z.union([z.array(z.string()), z.string().transform((one) => [one])]).default([]);

/** A browser sends "on" for a ticked box, and nothing for an empty one. A script sends a truth value, perhaps as text. */
export const checkbox = z
  .union(
    [z.boolean(), z.stringbool({ truthy: ['on', 'true', 'yes', '1'], falsy: ['off', 'false', 'no', '0', ''] })],
    'Use true or false.',
  )
  .default(false);

/** A form's empty field means "not given". */
export function blankOr<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return z.preprocess(
    (value) => (typeof value === 'string' && value.trim() === '' ? undefined : value),
    schema.optional(),
  );
}

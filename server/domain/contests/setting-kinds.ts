// What a contest's setting consists of, and the usual kinds of one. The settings themselves are in settings.ts.

import { z } from 'zod';
import { oneOf, wholeNumber } from '../../base/fields.ts';

export interface Setting {
  /** Checks what the form or a script sends. It gives the setting its type, and its schema in the API. */
  schema: z.ZodType;
  /**
   * Whether it decides what an upload earns. If so, a change to it is compared with the marks first, and an archive holds
   * it: `directly` among the contest's settings, and `through-facts` in each problem's `TestSetFacts`.
   */
  decidesMarks: 'no' | 'directly' | 'through-facts';
  /** By default, the value is stored as it is, in the column with the setting's name in snake case. */
  storage?: 'boolean' | 'list' | { select: string; columnsOf(value: unknown): Record<string, unknown> };
  /** On the form, and in the audit log. */
  label?: string;
  hint?: string;
  /** Of its field on the form. By default a line of text, or a list where there are options. */
  type?: string;
  options?: string[][];
  attributes?: string;
}

type Kind<Schema extends z.ZodType> = Omit<Setting, 'schema' | 'decidesMarks'> & { schema: Schema };

export const tick: Kind<z.ZodBoolean> = { schema: z.boolean(), storage: 'boolean', type: 'checkbox' };

export const number = (min: number, max: number): Kind<z.ZodCoercedNumber> => ({
  schema: wholeNumber(min, max),
  type: 'number',
  attributes: `min="${min}" max="${max}"`,
});

/** `labels` has the form's words for each value. */
export const choice = <Value extends string>(labels: Record<Value, string>): Kind<z.ZodEnum<{ [V in Value]: V }>> => ({
  schema: oneOf(Object.keys(labels) as Value[]),
  options: Object.entries(labels),
});

/** Lets a setting be null, which the form sends as an empty field. A choice needs a `label` for that. */
export const orNone = <Schema extends z.ZodType>(kind: Kind<Schema>, label = ''): Kind<z.ZodNullable<Schema>> => ({
  ...kind,
  schema: kind.schema.nullable(),
  ...(kind.options && { options: [['', label], ...kind.options] }),
});

/** The API has null for an empty list. */
export const list = <Schema extends z.ZodArray>(
  schema: Schema,
): { schema: z.ZodNullable<Schema>; storage: 'list' } => ({
  schema: schema.nullable(),
  storage: 'list',
});

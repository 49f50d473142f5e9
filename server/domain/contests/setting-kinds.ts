// What a contest's setting consists of, and the usual kinds of one. The settings themselves are in settings.ts.

import { z } from 'zod';
import { oneOf, wholeNumber } from '../../base/fields.ts';

export const SECTIONS = {
  people: 'Who takes part, and who sees',
  scoring: 'Scoring',
  limits: 'Time and limits',
  page: 'Its page',
};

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
  /** Its place and words on the form. The audit log uses the label too. Without it, a page must draw the field itself. */
  form?: { section: keyof typeof SECTIONS; label: string; hint?: string };
  /** By default, a line of text. */
  control?: { type?: 'checkbox' | 'number' | 'textarea'; options?: string[][]; attributes?: string };
}

type Kind<Schema extends z.ZodType> = Pick<Setting, 'storage' | 'control'> & { schema: Schema };

export const tick: Kind<z.ZodBoolean> = { schema: z.boolean(), storage: 'boolean', control: { type: 'checkbox' } };

export const number = (min: number, max: number): Kind<z.ZodCoercedNumber> => ({
  schema: wholeNumber(min, max),
  control: { type: 'number', attributes: `min="${min}" max="${max}"` },
});

/** `labels` has the form's words for each value. */
export const choice = <Value extends string>(labels: Record<Value, string>): Kind<z.ZodEnum<{ [V in Value]: V }>> => ({
  schema: oneOf(Object.keys(labels) as Value[]),
  control: { options: Object.entries(labels) },
});

/** Lets a setting be null, which the form sends as an empty field. A choice needs a `label` for that. */
export function orNone<Schema extends z.ZodType>(kind: Kind<Schema>, label = ''): Kind<z.ZodNullable<Schema>> {
  const options = kind.control?.options;
  return {
    ...kind,
    schema: kind.schema.nullable(),
    ...(options && { control: { options: [['', label], ...options] } }),
  };
}

/** The API has null for an empty list. */
export const list = <Schema extends z.ZodArray>(
  schema: Schema,
): { schema: z.ZodNullable<Schema>; storage: 'list' } => ({
  schema: schema.nullable(),
  storage: 'list',
});

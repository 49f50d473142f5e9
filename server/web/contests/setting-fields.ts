// A contest's settings as its form shows and reads them.

import { DateTime } from 'luxon';
import { z } from 'zod';
import { invalid } from '../../base/refusal.ts';
import type { ContestFields } from '../../domain/contests/contest-fields.ts';
import { SECTIONS, type SettingName } from '../../domain/contests/settings.ts';
import { RULES } from '../../domain/standings/rules.ts';
import type { LabelledControl } from '../http/forms/controls.ts';
import { lateInWords, readLatePolicy } from './late-policy-text.ts';

export interface SettingField extends LabelledControl {
  name: SettingName | 'freeze';
  label: string;
  /** Whether an empty field turns the setting off. Otherwise it leaves the setting as it is. */
  mayBeNone?: boolean;
  /** For a value that is typed in a notation of its own. */
  show?(fields: Partial<ContestFields>): string;
  read?(typed: string): unknown;
}

/** A time as a browser's date and time field holds it. */
export const wallClock = (instant: string | null | undefined, zone = 'UTC'): string =>
  instant ? DateTime.fromISO(instant, { zone }).toFormat("yyyy-MM-dd'T'HH:mm") : '';

export const wordsIn = (typed: string): string[] => typed.split(/[\s,;]+/).filter(Boolean);

function readWaits(typed: string): string[] {
  const waits = wordsIn(typed);
  if (waits.every((wait) => /^\d{1,6}$/.test(wait))) return waits;
  throw invalid('Give each wait in whole seconds, such as 60 300.').at('wrongWaitSeconds');
}

/** What the settings that are not a plain tick, number or choice need besides their declaration. */
const SPECIAL: Partial<Record<SettingName, Partial<SettingField>>> = {
  rule: { options: Object.entries(RULES).map(([name, { words }]) => [name, words.choice]) },
  late: { show: ({ late }) => lateInWords(late ?? []), read: readLatePolicy },
  wrongWaitSeconds: { show: ({ wrongWaitSeconds }) => wrongWaitSeconds?.join(' ') ?? '', read: readWaits },
  outputsPerTestCase: {
    show: ({ outputsPerTestCase: cap = 'default' }) => (cap === 'default' ? '' : `${cap ?? 'none'}`),
    read: (typed) => (/^(none|0)$/i.test(typed) ? null : typed || 'default'),
  },
};

/** The freeze is one of the contest's times, but the form has it among the settings, after the feedback. */
const FREEZE: SettingField = {
  name: 'freeze',
  label: 'Freeze (optional)',
  type: 'datetime-local',
  hint: 'From then on, the scoreboard shows tries as pending.',
  show: ({ freeze, timeZone }) => wallClock(freeze, timeZone),
};

export const SETTING_SECTIONS = Object.entries(SECTIONS).map(([heading, settings]) => ({
  heading,
  fields: Object.entries(settings).flatMap(([key, setting]): SettingField[] => {
    const name = key as SettingName;
    const field = { name, ...setting, mayBeNone: setting.schema instanceof z.ZodNullable, ...SPECIAL[name] };
    return name === 'feedback' ? [field, FREEZE] : [field];
  }),
}));

export const SETTING_FIELDS = SETTING_SECTIONS.flatMap(({ fields }) => fields);

/** What a posted form says of one setting, for its schema to check. */
export function readSetting({ type, mayBeNone, read }: SettingField, sent: string | undefined): unknown {
  const typed = String(sent ?? '').trim();
  if (read) return read(typed);
  if (type === 'checkbox') return Boolean(sent);
  if (type === 'textarea' || sent === undefined) return sent;
  return typed || (mayBeNone ? null : undefined);
}

import { DateTime } from 'luxon';
import type { App } from '../../base/app.ts';
import type { User } from '../../domain/accounts/users.ts';
import { problemChoices } from '../../domain/contests/choices.ts';
import type { ContestFields, ProblemChoice } from '../../domain/contests/contest-fields.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { fieldsOf } from '../../domain/contests/stored-settings.ts';
import { FORMATS } from '../../domain/formats/formats.ts';
import { PENALTY_MINUTES } from '../../domain/standings/icpc.ts';
import { lateInWords } from './late-policy-text.ts';
import { SETTING_FIELDS, SETTING_SECTIONS, type SettingField } from './setting-fields.ts';

/** A time as a browser's date and time field holds it. */
export function wallClock(instant: string | null | undefined, zone: string): string {
  return instant ? DateTime.fromISO(instant, { zone }).toFormat("yyyy-MM-dd'T'HH:mm") : '';
}

type Control = SettingField & { value: string | number | boolean };

export interface ContestForm {
  isNew: boolean;
  format: string | null;
  name: string;
  zone: string;
  zones: string[];
  start: string;
  end: string;
  needsEnd: boolean;
  /** Those that matter for its format. */
  unfolded: Control[];
  folded: [heading: string, Control[]][];
  showsStages: boolean;
  daysApart: number | undefined;
  daysToSolve: number | undefined;
  problems: (ReturnType<typeof problemChoices>[number] & {
    chosen: ProblemChoice | undefined;
    opensAt: string;
    dueAt: string;
  })[];
}

/** For a contest that exists, or else a new one of this format. */
export function contestForm(
  app: App,
  user: User,
  contest: Contest | null,
  format = contest?.format ?? null,
): ContestForm {
  const { settings, daysApart, daysToSolve, shows = ['rule', 'entry', 'freeze'] } = FORMATS[format ?? ''] ?? {};
  const { submissionsPerMinute } = app.settings.limits;
  const fields: Partial<ContestFields> = contest
    ? fieldsOf(app, contest)
    : { submissionsPerMinute, teamSize: 1, penaltyMinutes: PENALTY_MINUTES, ...settings };
  const zone = fields.timeZone ?? 'UTC';
  const controlFor = (field: SettingField): Control => {
    const value = fields[field.name];
    if (field.name === 'freeze') return { ...field, value: wallClock(fields.freeze, zone) };
    if (field.name === 'late') return { ...field, value: lateInWords(fields.late ?? []) };
    if (field.name === 'outputsPerTestCase' && value === null) return { ...field, value: 'none' };
    if (field.name === 'outputsPerTestCase' && value === 'default') return { ...field, value: '' };
    return { ...field, value: Array.isArray(value) ? value.join(' ') : (value ?? '') };
  };
  const chosen = new Map(fields.problems?.map((problem) => [problem.slug, problem]));
  return {
    isNew: contest === null,
    format,
    name: fields.name ?? '',
    zone,
    zones: [...new Set(['UTC', zone, ...Intl.supportedValuesOf('timeZone')])],
    start: wallClock(fields.start, zone),
    end: wallClock(fields.end, zone),
    needsEnd: fields.verdicts === 'after-end' || fields.counts === 'chosen',
    unfolded: SETTING_FIELDS.filter(({ name }) => shows.includes(name)).map(controlFor),
    folded: Object.entries(SETTING_SECTIONS).map(([heading, own]) => [
      heading,
      own.filter(({ name }) => !shows.includes(name)).map(controlFor),
    ]),
    showsStages:
      shows.includes('problems') ||
      [...chosen.values()].some((one) => one.opensAt || one.dueAt || one.verdicts || one.after?.length),
    daysApart,
    daysToSolve,
    problems: problemChoices(app, user, contest?.id).map((problem) => ({
      ...problem,
      chosen: chosen.get(problem.slug),
      opensAt: wallClock(chosen.get(problem.slug)?.opensAt, zone),
      dueAt: wallClock(chosen.get(problem.slug)?.dueAt, zone),
    })),
  };
}

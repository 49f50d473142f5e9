import { DateTime } from 'luxon';
import { z } from 'zod';
import { chooseSlug, parse } from '../../base/fields.ts';
import { type ContestFields, contestFields } from '../../domain/contests/contest-fields.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { RULES } from '../../domain/standings/rules.ts';

const labels = new Intl.Collator('en', { numeric: true });

const ruleNames = Object.keys(RULES);
const ruleChoices = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(ruleNames);

export const contestSettings = contestFields.extend({ rule: z.enum(ruleNames, `Use ${ruleChoices}.`) });

/** A time as a browser's date and time field holds it. */
export function wallClock(at: number | null, zone: string): string {
  return at === null ? '' : DateTime.fromMillis(at, { zone }).toFormat("yyyy-MM-dd'T'HH:mm");
}

/** Reads the settings form. An empty start means now. */
export function readContestForm(
  form: Record<string, string | undefined>,
  before: Contest | null,
  now: number,
): ContestFields {
  const instant = (field: string, was: number | null | undefined): string | null => {
    const typed = String(form[field] ?? '').trim();
    // The form has no seconds, so a time that was left alone is kept as it was. Once it has started, in another zone too.
    const keepsInstants = before && (form.timeZone === before.timeZone || now >= before.startAt);
    const isUnchanged = was && keepsInstants && typed === wallClock(was, before.timeZone);
    return isUnchanged ? new Date(was).toISOString() : typed || null;
  };
  const problems = Object.keys(form)
    .flatMap((field) => /^problem-(.+)/.exec(field)?.[1] ?? [])
    .map((slug) => ({ slug, label: String(form[`label-${slug}`] ?? '').trim() || undefined }))
    .sort((a, b) => Number(!a.label) - Number(!b.label) || labels.compare(a.label ?? '', b.label ?? ''));
  return parse(contestSettings, {
    ...form,
    slug: before?.slug ?? chooseSlug(String(form.slug ?? '').trim() || undefined, String(form.name ?? '')),
    start: instant('start', before?.startAt) ?? new Date(now).toISOString(),
    end: instant('end', before?.endAt),
    freeze: instant('freeze', before?.freezeAt),
    sourceRequired: Boolean(form.sourceRequired),
    problems,
  });
}

import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { oneOf, parse } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { contestFields } from '../../domain/contests/contest-fields.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { contestSlugFor } from '../../domain/contests/save-contest.ts';
import { fieldsOf } from '../../domain/contests/stored-settings.ts';
import { FORMATS } from '../../domain/formats/formats.ts';
import type { NewContest } from '../../domain/formats/set-up-contest.ts';
import { RULES } from '../../domain/standings/rules.ts';
import { readSetting, SETTING_FIELDS, wallClock, wordsIn } from './setting-fields.ts';

const inOrder = new Intl.Collator('en', { numeric: true });

/** The rule may be left out, as a format supplies one. */
export const contestSettings = contestFields.extend({
  rule: oneOf(Object.keys(RULES)).pipe(z.string()).optional(),
  format: oneOf(Object.keys(FORMATS)).pipe(z.string()).nullish(),
});

export const tickedProblems = (form: object): string[] =>
  Object.keys(form).flatMap((field) => /^problem-(.+)/.exec(field)?.[1] ?? []);

/** Reads the settings form. An empty start means now. */
export function readContestForm(
  app: App,
  form: Record<string, string | undefined>,
  before: Contest | null,
): NewContest {
  const now = app.clock();
  const old = before && fieldsOf(app, before);
  const typedIn = (field: string): string => String(form[field] ?? '').trim();
  const instant = (field: string, was: string | null | undefined): string | null => {
    // The form has no seconds, so a time that was left alone is kept as it was. Once the contest has started, that
    // also holds when its time zone is changed.
    const keepsInstants = before && (form.timeZone === before.timeZone || now >= before.startAt);
    return was && keepsInstants && typedIn(field) === wallClock(was, before.timeZone) ? was : typedIn(field) || null;
  };
  const slugs = tickedProblems(form);
  const slugOf = (name: string): string =>
    slugs.find((slug) => typedIn(`label-${slug}`).toLowerCase() === name.toLowerCase()) ?? name;
  const problems = slugs
    .map((slug) => {
      const was = old?.problems.find((one) => one.slug === slug);
      const after = wordsIn(typedIn(`after-${slug}`)).map(slugOf);
      const leader =
        was?.sameInputsAs && (after.length === 0 || after.includes(was.sameInputsAs)) ? was.sameInputsAs : after[0];
      if (form[`same-${slug}`] && !leader)
        throw invalid('Say which problem it follows, and takes its inputs from.').at(`after-${slug}`);
      return {
        slug,
        label: typedIn(`label-${slug}`) || undefined,
        weight: Number(typedIn(`weight-${slug}`) || 1),
        opensAt: instant(`opens-${slug}`, was?.opensAt),
        dueAt: instant(`due-${slug}`, was?.dueAt),
        verdicts: typedIn(`verdicts-${slug}`) || null,
        after,
        sameInputsAs: form[`same-${slug}`] ? leader : null,
      };
    })
    .sort((a, b) => Number(!a.label) - Number(!b.label) || inOrder.compare(a.label ?? a.slug, b.label ?? b.slug));
  const settings = SETTING_FIELDS.map((field) => [field.name, readSetting(field, form[field.name])]);
  return parse(contestSettings, {
    ...form,
    ...Object.fromEntries(settings),
    // A rule that is still as the form showed it is left to the format.
    ...(form.rule === (before ?? FORMATS[form.format ?? '']?.settings)?.rule && { rule: undefined }),
    slug: before?.slug ?? (typedIn('slug') || contestSlugFor(app, typedIn('name'))),
    start: instant('start', old?.start) ?? new Date(now).toISOString(),
    end: instant('end', old?.end),
    freeze: instant('freeze', old?.freeze),
    problems,
  });
}

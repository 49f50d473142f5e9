import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { chooseSlug, parse } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { contestFields } from '../../domain/contests/contest-fields.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { fieldsOf } from '../../domain/contests/stored-settings.ts';
import { FORMATS } from '../../domain/formats/formats.ts';
import type { NewContest } from '../../domain/formats/set-up-contest.ts';
import { RULES } from '../../domain/standings/rules.ts';
import { readLatePolicy } from './late-policy-text.ts';
import { SETTING_FIELDS } from './setting-fields.ts';
import { wallClock } from './show-form.ts';

const inOrder = new Intl.Collator('en', { numeric: true });

const oneOf = (names: string[]): z.ZodEnum =>
  z.enum(names, `Use ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names)}.`);

/** A format gives the rule. */
export const contestSettings = contestFields.extend({
  rule: oneOf(Object.keys(RULES)).pipe(z.string()).optional(),
  format: oneOf(Object.keys(FORMATS)).pipe(z.string()).nullish(),
});

function capFrom(typed: string): string | null {
  return /^(none|0)$/i.test(typed) ? null : typed || 'default';
}

const wordsIn = (typed: string): string[] => typed.split(/[\s,;]+/).filter(Boolean);

function readWaits(typed: string): string[] {
  const waits = wordsIn(typed);
  if (waits.every((wait) => /^\d{1,6}$/.test(wait))) return waits;
  throw invalid('Give each wait in whole seconds, such as 60 300.').at('wrongWaitSeconds');
}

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
    // The form has no seconds, so a time that was left alone is kept as it was. Once it has started, in another zone too.
    const keepsInstants = before && (form.timeZone === before.timeZone || now >= before.startAt);
    return was && keepsInstants && typedIn(field) === wallClock(was, before.timeZone) ? was : typedIn(field) || null;
  };
  const slugs = Object.keys(form).flatMap((field) => /^problem-(.+)/.exec(field)?.[1] ?? []);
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
  const settings = SETTING_FIELDS.map(({ name, type, mayBeNone }) => {
    if (type === 'checkbox') return [name, Boolean(form[name])];
    if (type === 'textarea' || form[name] === undefined) return [name, form[name]];
    return [name, typedIn(name) || (mayBeNone ? null : undefined)];
  });
  return parse(contestSettings, {
    ...form,
    ...Object.fromEntries(settings),
    slug: before?.slug ?? chooseSlug(typedIn('slug') || undefined, typedIn('name')),
    start: instant('start', old?.start) ?? new Date(now).toISOString(),
    end: instant('end', old?.end),
    freeze: instant('freeze', old?.freeze),
    late: readLatePolicy(typedIn('late')),
    wrongWaitSeconds: readWaits(typedIn('wrongWaitSeconds')),
    outputsPerTestCase: capFrom(typedIn('outputsPerTestCase')),
    problems,
  });
}

import { DateTime } from 'luxon';
import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { chooseSlug, parse } from '../../base/fields.ts';
import { type ContestFields, contestFields } from '../../domain/contests/contest-fields.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { findProblem } from '../../domain/problems/problems.ts';
import { isOpenEndedProblem, revisionById } from '../../domain/problems/revisions.ts';
import { RULES } from '../../domain/standings/rules.ts';

const labels = new Intl.Collator('en', { numeric: true });

const ruleNames = Object.keys(RULES);
const ruleChoices = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(ruleNames);

export const contestSettings = contestFields.extend({ rule: z.enum(ruleNames, `Use ${ruleChoices}.`) });

/** A time as a browser's date and time field holds it. */
export function wallClock(at: number | null, zone: string): string {
  return at === null ? '' : DateTime.fromMillis(at, { zone }).toFormat("yyyy-MM-dd'T'HH:mm");
}

/** Left empty, there is none where improving is the game, and else the rule's own. */
function capFrom(app: App, typed: string, rule: string | undefined, problems: { slug: string }[]): unknown {
  if (typed) return /^(none|0)$/i.test(typed) ? null : typed;
  const isOpenEnded = ({ slug }: { slug: string }): boolean => {
    const problem = findProblem(app, slug);
    return problem !== undefined && isOpenEndedProblem(revisionById(app, problem.revisionId));
  };
  return problems.some(isOpenEnded) ? null : RULES[rule ?? '']?.defaultCap;
}

/** Reads the settings form. An empty start means now. */
export function readContestForm(
  app: App,
  form: Record<string, string | undefined>,
  before: Contest | null,
): ContestFields {
  const now = app.clock();
  const typedIn = (field: string): string => String(form[field] ?? '').trim();
  const instant = (field: string, was: number | null | undefined): string | null => {
    const typed = typedIn(field);
    // The form has no seconds, so a time that was left alone is kept as it was. Once it has started, in another zone too.
    const keepsInstants = before && (form.timeZone === before.timeZone || now >= before.startAt);
    const isUnchanged = was && keepsInstants && typed === wallClock(was, before.timeZone);
    return isUnchanged ? new Date(was).toISOString() : typed || null;
  };
  const problems = Object.keys(form)
    .flatMap((field) => /^problem-(.+)/.exec(field)?.[1] ?? [])
    .map((slug) => ({
      slug,
      label: typedIn(`label-${slug}`) || undefined,
      weight: Number(typedIn(`weight-${slug}`) || 1),
    }))
    .sort((a, b) => Number(!a.label) - Number(!b.label) || labels.compare(a.label ?? '', b.label ?? ''));
  return parse(contestSettings, {
    ...form,
    slug: before?.slug ?? chooseSlug(typedIn('slug') || undefined, typedIn('name')),
    start: instant('start', before?.startAt) ?? new Date(now).toISOString(),
    end: instant('end', before?.endAt),
    freeze: instant('freeze', before?.freezeAt),
    sourceRequired: Boolean(form.sourceRequired),
    wholeSubmissions: Boolean(form.wholeSubmissions),
    outputsPerTestCase: capFrom(app, typedIn('outputsPerTestCase'), form.rule, problems),
    problems,
  });
}

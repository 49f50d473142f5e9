// Timers and withheld verdicts belong to a problem, so a format that sets them for each test set plays a problem's parts.
import type { App } from '../../base/app.ts';
import { parse } from '../../base/fields.ts';
import { conflict } from '../../base/refusal.ts';
import { type ContestFields, contestFields, type ProblemChoice } from '../contests/contest-fields.ts';
import { partFor } from '../problems/parts.ts';
import { findProblem, type Problem, statementOf } from '../problems/problems.ts';
import { revisionById, secretTestCases } from '../problems/revisions.ts';
import { type TestSet, testSetsOf } from '../problems/test-sets.ts';
import { type TestCase, unpublishedVersions } from '../problems/versions.ts';

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

function setsOf(app: App, problem: Problem): TestSet<TestCase>[] {
  const revision = revisionById(app, problem.revisionId);
  const statement = statementOf(app, problem);
  const ready = secretTestCases(revision);
  const coming = ready.length > 0 ? [] : unpublishedVersions(app, problem.id).filter(({ kind }) => kind === 'secret');
  if (testSetsOf(revision.rules, coming, statement).length > 0)
    throw conflict(
      `${problem.slug} has several test sets, and can be split into them once its test cases are ready. Look at its page, and try again.`,
    ).at('problems');
  return testSetsOf(revision.rules, ready, statement);
}

function partsFor(app: App, fields: ContestFields, choice: ProblemChoice): ProblemChoice[] {
  const whole = findProblem(app, choice.slug);
  const sets = whole ? setsOf(app, whole) : [];
  if (!whole || sets.length === 0) return [choice];
  const parts = new Map<string, ProblemChoice>();
  for (const [index, set] of sets.entries()) {
    const alike = sets.filter(({ isLarge }) => isLarge === set.isLarge);
    const caption = `${set.isLarge ? 'Large' : 'Small'}${alike.length > 1 ? ` ${alike.indexOf(set) + 1}` : ''}`;
    // Opening after a problem tells of its verdict, so a withheld one hands on what it follows, and a freeze allows none.
    const required = (fields.freeze ? [] : set.requires).flatMap((name) => {
      const { slug, verdicts, after = [] } = parts.get(name) ?? {};
      return slug && (verdicts ?? fields.verdicts) !== 'after-end' ? slug : after;
    });
    parts.set(set.name, {
      ...choice,
      slug: partFor(app, whole, set, caption).slug,
      label: choice.label && choice.label.length < 4 ? `${choice.label}${index + 1}` : undefined,
      verdicts: set.isLarge ? 'after-end' : choice.verdicts,
      after: [...new Set([...(choice.after ?? []), ...required])],
    });
  }
  return [...parts.values()];
}

/** Puts its parts in the place of each problem with several test sets, unless it is `settled`. Call it in a transaction. */
export function withParts(app: App, fields: ContestFields, settled: (slug: string) => boolean): ContestFields {
  const stems = new Set(fields.problems.map(({ label }) => label?.toUpperCase().replace(/\d+$/, '')));
  const free = LETTERS.filter((letter) => !stems.has(letter));
  const listed = new Set(fields.problems.map(({ slug }) => slug));
  const played = fields.problems.map((choice) => {
    const labelled = { ...choice, label: choice.label ?? free.shift() };
    return { whole: choice.slug, parts: settled(choice.slug) ? [labelled] : partsFor(app, fields, labelled) };
  });
  const firstPartOf = (slug: string): string => played.find(({ whole }) => whole === slug)?.parts[0]?.slug ?? slug;
  const problems = played
    .flatMap(({ whole, parts }) => parts.filter(({ slug }) => slug === whole || !listed.has(slug)))
    .map((choice) => ({ ...choice, after: choice.after?.map(firstPartOf) }));
  return { ...fields, ...parse(contestFields.pick({ problems: true }), { problems }) };
}

// Timers and withheld verdicts belong to a problem, so a format that sets them for each test set plays a problem's parts.
import { number } from '../../../common/format.ts';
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
/** Parts are made in the transaction that saves the contest, which holds the server's thread. */
const MAX_COPIED_TEST_CASES = 1000;

interface Split {
  whole: Problem;
  sets: TestSet<TestCase>[];
}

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

/** The problems that have several test sets, by short name. Refuses before anything is copied. */
function splitsOf(app: App, slugs: string[]): Map<string, Split> {
  const splits = new Map<string, Split>();
  let copies = 0;
  for (const slug of slugs) {
    const whole = findProblem(app, slug);
    const sets = whole ? setsOf(app, whole) : [];
    if (!whole || sets.length === 0) continue;
    splits.set(slug, { whole, sets });
    const samples = revisionById(app, whole.revisionId).testSet.filter(({ kind }) => kind === 'sample');
    for (const { tests } of sets) copies += samples.length + tests.length;
    if (copies > MAX_COPIED_TEST_CASES)
      throw conflict(
        `Splitting the problems up to ${slug} would copy ${number(copies)} test cases, and one save is limited to ` +
          `${number(MAX_COPIED_TEST_CASES)}. Add fewer at a time, or make each test set a problem of its own.`,
      ).at('problems');
  }
  return splits;
}

function partsFor(app: App, fields: ContestFields, choice: ProblemChoice, { whole, sets }: Split): ProblemChoice[] {
  const parts = new Map<string, ProblemChoice>();
  for (const [index, set] of sets.entries()) {
    const alike = sets.filter(({ isLarge }) => isLarge === set.isLarge);
    const caption = `${set.isLarge ? 'Large' : 'Small'}${alike.length > 1 ? ` ${alike.indexOf(set) + 1}` : ''}`;
    // A part that opens after another would reveal that one's verdict. So it follows a withheld part's own
    // prerequisites instead, and follows none under a freeze.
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
  const unsettled = [...listed].filter((slug) => !settled(slug));
  const splits = splitsOf(app, unsettled);
  const played = fields.problems.map((choice) => {
    const split = splits.get(choice.slug);
    const labelled = { ...choice, label: choice.label ?? free.shift() };
    return { whole: choice.slug, parts: split ? partsFor(app, fields, labelled, split) : [labelled] };
  });
  const firstPartOf = (slug: string): string => played.find(({ whole }) => whole === slug)?.parts[0]?.slug ?? slug;
  const problems = played
    .flatMap(({ whole, parts }) => parts.filter(({ slug }) => slug === whole || !listed.has(slug)))
    .map((choice) => ({ ...choice, after: choice.after?.map(firstPartOf) }));
  return { ...fields, ...parse(contestFields.pick({ problems: true }), { problems }) };
}

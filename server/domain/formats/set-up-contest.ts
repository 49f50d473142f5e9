// The one way in for a contest's settings, from a form or a script.

import { DateTime } from 'luxon';
import type { App } from '../../base/app.ts';
import { withoutUndefined } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { attemptRulesOf } from '../contests/attempts.ts';
import { type ContestChanges, changeContest, mergedFields } from '../contests/change-contest.ts';
import { type ContestFields, ownTimeZone, readInstant } from '../contests/contest-fields.ts';
import { type Contest, type ContestProblem, hasUploads, problemsOf, verdictsOf } from '../contests/contests.ts';
import { createContest } from '../contests/save-contest.ts';
import { phaseOf } from '../contests/schedule.ts';
import { fieldsOf, isoOrNull } from '../contests/stored-settings.ts';
import { validateSettings } from '../contests/validate-settings.ts';
import { hasFixedInput, refuseTimedSharing, setAttemptRules, type Timing } from '../inputs/manage-attempts.ts';
import { sendMessage } from '../messages/messages.ts';
import { findProblem } from '../problems/problems.ts';
import { isOpenEndedProblem, revisionById } from '../problems/revisions.ts';
import { ruleOf } from '../standings/rules.ts';
import { FORMATS, type Format, PLAIN_PLAY } from './formats.ts';
import { rulesInWords } from './rules-in-words.ts';
import { withParts } from './split-problems.ts';
import { refuseUnfairScoring, scoringFaults } from './unfair-scoring.ts';

export type NewContest = Omit<ContestFields, 'rule'> & { rule?: string | undefined };

const formatOf = ({ format }: Pick<ContestChanges, 'format'>): Format | undefined => FORMATS[format ?? ''];

const timingOf = (contest: Contest, problem: ContestProblem): Timing | undefined =>
  formatOf(contest)?.timing?.[verdictsOf(contest, problem)];

/** Gives each new problem without a time its day. One that follows others opens with the last of them. */
function withOpenings(fields: ContestFields, known: Set<string>): ContestFields {
  const { daysApart: days, daysToSolve } = formatOf(fields) ?? {};
  if (!days) return fields;
  const zone = fields.timeZone ?? ownTimeZone();
  const startAt = readInstant(fields.start, zone, 'start');
  const openings = new Map<string, number>();
  const problems = fields.problems.map((problem) => {
    const { slug, opensAt, after } = problem;
    const last = Math.max(...openings.values());
    const nextDay = openings.size === 0 ? startAt : DateTime.fromMillis(last, { zone }).plus({ days }).toMillis();
    const planned = after?.length ? Math.max(...after.map((other) => openings.get(other) ?? startAt)) : nextDay;
    const at = opensAt ? readInstant(opensAt, zone, 'opening') : known.has(slug) ? startAt : planned;
    openings.set(slug, at);
    const due =
      daysToSolve && !known.has(slug) ? DateTime.fromMillis(at, { zone }).plus({ days: daysToSolve }).toISO() : null;
    return { ...problem, opensAt: opensAt ?? (at === startAt ? null : isoOrNull(at)), dueAt: problem.dueAt ?? due };
  });
  return { ...fields, problems };
}

/** Gives the format's timer to a new problem, and to one whose timer is still what the format gave it. */
function timeProblems(app: App, contest: Contest, known: Map<string, Timing | undefined>): void {
  for (const problem of problemsOf(app, contest)) {
    const timing = timingOf(contest, problem);
    const was = known.get(problem.slug);
    const isUntouched = attemptRulesOf(app, contest, problem.id)?.seconds === (was?.minutes && 60 * was.minutes);
    if (timing === was || (!isUntouched && known.has(problem.slug))) continue;
    const { minutes, mostAttempts, sampleFirst = false, sameInput } = timing ?? {};
    const once = !sameInput && hasFixedInput(app, contest, problem) && { mostAttempts: 1 };
    setAttemptRules(app, contest, problem.slug, {
      timed: Boolean(timing),
      minutes,
      mostAttempts,
      sampleFirst,
      sameInput,
      ...once,
    });
  }
}

/** In a calendar that is put off, the days that were left as they were move with the start. */
function postponed(app: App, contest: Contest, fields: ContestFields): ContestFields {
  const zone = fields.timeZone ?? contest.timeZone;
  const dayOf = (at: number): DateTime => DateTime.fromMillis(at, { zone }).startOf('day');
  const { days } = dayOf(readInstant(fields.start, zone, 'start')).diff(dayOf(contest.startAt), 'days');
  if (!formatOf(fields)?.daysApart || days <= 0) return fields;
  const moved = (given: string | null | undefined, was: number | null = null): string | null | undefined =>
    given && readInstant(given, zone, 'time') === was
      ? DateTime.fromMillis(was, { zone }).plus({ days }).toISO()
      : given;
  const problems = fields.problems.map((problem) => {
    const was = problemsOf(app, contest).find(({ slug }) => slug === problem.slug);
    return { ...problem, opensAt: moved(problem.opensAt, was?.opensAt), dueAt: moved(problem.dueAt, was?.dueAt) };
  });
  return { ...fields, problems };
}

/** The value rule takes one problem, which has values and no weight. */
function fitValueRule(app: App, problems: ContestFields['problems']): boolean {
  const hasValues = ({ slug }: { slug: string }): boolean => {
    const problem = findProblem(app, slug);
    return !problem || isOpenEndedProblem(revisionById(app, problem.revisionId));
  };
  return problems.length <= 1 && problems.every((one) => hasValues(one) && (one.weight ?? 1) === 1);
}

/** A format with the value rule ranks relatively for as long as its problems do not fit that rule. */
function withFittingRule(app: App, fields: ContestFields, before: ContestFields['problems'] = []): ContestFields {
  const rule = formatOf(fields)?.settings.rule;
  if (!rule || !ruleOf({ ...fields, rule }).byValue) return fields;
  const fitting = (problems: ContestFields['problems']): ContestFields['rule'] =>
    fitValueRule(app, problems) ? rule : 'relative';
  const isLeftToFormat = [rule, fitting(before)].includes(fields.rule);
  return isLeftToFormat ? { ...fields, rule: fitting(fields.problems) } : fields;
}

function refuseInvalidSettings(fields: ContestFields): void {
  const refusal = validateSettings(fields) ?? ruleOf(fields).refusal(fields);
  if (refusal) throw refusal;
}

/** Makes the parts that the format plays, so call it in the transaction that stores the settings. */
function asPlayed(app: App, fields: ContestFields, settled: (slug: string) => boolean): ContestFields {
  if (!formatOf(fields)?.splitsTestSets) return fields;
  const played = withParts(app, fields, settled);
  refuseInvalidSettings(played);
  return played;
}

export function setUpContest(app: App, given: NewContest): Contest {
  const { rule, ...filled } = { ...formatOf(given)?.settings, ...withoutUndefined(given) };
  if (!rule) throw invalid('Choose a rule, or a format.').at('rule');
  const entry = given.entry ?? (given.contestants ? 'roster' : filled.entry);
  const opened = withOpenings({ outputsPerTestCase: 'default', ...given, ...filled, rule, entry }, new Set());
  const fields = given.rule ? opened : withFittingRule(app, opened);
  refuseInvalidSettings(fields);
  return app.db.transaction(() => {
    const contest = createContest(
      app,
      asPlayed(app, fields, () => false),
    );
    timeProblems(app, contest, new Map());
    refuseTimedSharing(app, contest);
    refuseUnfairScoring(app, contest);
    return contest;
  });
}

/** The problems whose stages are already set. Another format sets them all anew. */
const knownProblems = (app: App, contest: Contest, { format = contest.format }: ContestChanges): Set<string> =>
  new Set(format === contest.format ? problemsOf(app, contest).map(({ slug }) => slug) : []);

/** All of its settings as they would be, or a refusal. */
export function plannedSettings(app: App, contest: Contest, changes: ContestChanges): ContestFields {
  const isAnother = changes.format !== contest.format && formatOf(changes) !== undefined;
  const undone = Object.entries(PLAIN_PLAY).filter(([name]) => name in (formatOf(contest)?.settings ?? {}));
  const filled = isAnother
    ? { ...Object.fromEntries(undone), ...formatOf(changes)?.settings, ...withoutUndefined(changes) }
    : changes;
  const merged = postponed(app, contest, mergedFields(app, contest, filled));
  const opened = withOpenings(merged, knownProblems(app, contest, changes));
  // Once there are results, a change of ranking is the organiser's own to make.
  const isOpenToChange = !changes.rule && (isAnother || !hasUploads(app, contest));
  const fields = isOpenToChange ? withFittingRule(app, opened, fieldsOf(app, contest).problems) : opened;
  refuseInvalidSettings(fields);
  return fields;
}

export function changeSettings(app: App, contest: Contest, changes: ContestChanges): Contest {
  const known = knownProblems(app, contest, changes);
  const rulesOf = (one: Contest): string =>
    JSON.stringify([
      rulesInWords(app, one),
      problemsOf(app, one).flatMap(({ slug, weight }) => (known.has(slug) && weight !== 1 ? [slug, weight] : [])),
    ]);
  const timings = new Map(problemsOf(app, contest).map((problem) => [problem.slug, timingOf(contest, problem)]));
  const before = phaseOf(app, contest) === 'scheduled' ? null : rulesOf(contest);
  const tolerated = scoringFaults(app, contest);
  const sent =
    'SELECT 1 FROM submissions WHERE contest_id = ? AND problem_id = (SELECT id FROM problems WHERE slug = ?)';
  const isSettled = (slug: string): boolean => known.has(slug) || app.db.exists(sent, contest.id, slug);
  return app.db.transaction(() => {
    const changed = changeContest(app, contest, asPlayed(app, plannedSettings(app, contest, changes), isSettled));
    if (changed.format) timeProblems(app, changed, timings);
    refuseTimedSharing(app, changed);
    refuseUnfairScoring(app, changed, tolerated);
    if (before && before !== rulesOf(changed)) sendMessage(app, { contestId: contest.id }, [{ code: 'new-rules' }]);
    return changed;
  });
}

export const addProblem = (app: App, contest: Contest, slug: string): Contest =>
  changeSettings(app, contest, { problems: [...fieldsOf(app, contest).problems, { slug }] });

export function changeTiming(app: App, contest: Contest, slug: string, timing: Timing & { timed: boolean }): void {
  const tolerated = scoringFaults(app, contest);
  app.db.transaction(() => {
    setAttemptRules(app, contest, slug, timing);
    refuseUnfairScoring(app, contest, tolerated);
  });
}

// The one way in for a contest's settings, from a form or a script.
import { DateTime } from 'luxon';
import type { App } from '../../base/app.ts';
import { withoutUndefined } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import type { ContestChanges } from '../contests/change-contest.ts';
import { changeContest, mergedFields } from '../contests/change-contest.ts';
import type { ContestFields } from '../contests/contest-fields.ts';
import { ownTimeZone, readInstant } from '../contests/contest-fields.ts';
import type { Contest } from '../contests/contests.ts';
import { problemsOf, verdictsOf } from '../contests/contests.ts';
import { misfitOf } from '../contests/misfits.ts';
import { createContest } from '../contests/save-contest.ts';
import { phaseOf } from '../contests/schedule.ts';
import { fieldsOf } from '../contests/stored-settings.ts';
import { hasFixedInput, refuseTimedSharing, setAttemptRules } from '../inputs/manage-attempts.ts';
import { sendMessage } from '../messages/messages.ts';
import { ruleOf } from '../standings/rules.ts';
import { FORMATS, type Format } from './formats.ts';
import { rulesInWords } from './rules-in-words.ts';

export type NewContest = Omit<ContestFields, 'rule'> & { rule?: string | undefined };

const formatOf = ({ format }: Pick<ContestChanges, 'format'>): Format | undefined => FORMATS[format ?? ''];

/** Gives each new problem without a time its day. One that follows others opens with the last of them. */
function withOpenings(fields: ContestFields, known: Set<string>): ContestFields {
  const days = formatOf(fields)?.daysApart;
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
    return opensAt || at === startAt ? problem : { ...problem, opensAt: new Date(at).toISOString() };
  });
  return { ...fields, problems };
}

function timeNewProblems(app: App, contest: Contest, known: Set<string>): void {
  for (const problem of problemsOf(app, contest).filter(({ slug }) => !known.has(slug))) {
    const timing = formatOf(contest)?.timing?.[verdictsOf(contest, problem)];
    if (!timing) continue;
    const once = hasFixedInput(app, contest, problem) && { mostAttempts: 1 };
    setAttemptRules(app, contest, problem.slug, { timed: true, ...timing, ...once });
  }
}

function refuseMisfit(fields: ContestFields): void {
  const refusal = misfitOf(fields) ?? ruleOf(fields).refusal(fields);
  if (refusal) throw refusal;
}

export function setUpContest(app: App, given: NewContest): Contest {
  const { rule, ...filled } = { ...formatOf(given)?.settings, ...withoutUndefined(given) };
  if (!rule) throw invalid('Choose a rule, or a format.').at('rule');
  const entry = given.entry ?? (given.contestants ? 'roster' : filled.entry);
  const fields = withOpenings(
    { outputsPerTestCase: ruleOf({ rule }).defaultCap, ...given, ...filled, rule, entry },
    new Set(),
  );
  refuseMisfit(fields);
  return app.db.transaction(() => {
    const contest = createContest(app, fields);
    timeNewProblems(app, contest, new Set());
    refuseTimedSharing(app, contest);
    return contest;
  });
}

/** The problems whose stages and timers are already set. Another format sets them all anew. */
const knownProblems = (app: App, contest: Contest, { format = contest.format }: ContestChanges): Set<string> =>
  new Set(format === contest.format ? problemsOf(app, contest).map(({ slug }) => slug) : []);

/** All of its settings as they would be, or a refusal. */
export function plannedSettings(app: App, contest: Contest, changes: ContestChanges): ContestFields {
  const filled =
    changes.format === contest.format ? changes : { ...formatOf(changes)?.settings, ...withoutUndefined(changes) };
  const fields = withOpenings(mergedFields(app, contest, filled), knownProblems(app, contest, changes));
  refuseMisfit(fields);
  return fields;
}

export function changeSettings(app: App, contest: Contest, changes: ContestChanges): Contest {
  const known = knownProblems(app, contest, changes);
  const rulesOf = (one: Contest): string =>
    JSON.stringify([
      rulesInWords(app, one),
      problemsOf(app, one).flatMap(({ slug, weight }) => (known.has(slug) && weight !== 1 ? [slug, weight] : [])),
    ]);
  const before = phaseOf(app, contest) === 'running' ? rulesOf(contest) : null;
  return app.db.transaction(() => {
    const changed = changeContest(app, contest, plannedSettings(app, contest, changes));
    timeNewProblems(app, changed, known);
    refuseTimedSharing(app, changed);
    if (before && before !== rulesOf(changed)) sendMessage(app, { contestId: contest.id }, [{ code: 'new-rules' }]);
    return changed;
  });
}

export const addProblem = (app: App, contest: Contest, slug: string): Contest =>
  changeSettings(app, contest, { problems: [...fieldsOf(app, contest).problems, { slug }] });

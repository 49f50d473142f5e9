import { count, time } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import type { User } from '../accounts/users.ts';
import { checkupOf } from '../problems/checkups.ts';
import { contestIdsOf, problemById } from '../problems/problems.ts';
import { revisionById, secretTestCases } from '../problems/revisions.ts';
import { type Contest, contestById, hasUploads, problemsOf } from './contests.ts';
import { endOfLateSteps } from './late-policy.ts';
import { contestNameFor, isListedFor } from './listing.ts';
import { contestsReserving, isClosedIn, reservesUntilRelease } from './reserved-problems.ts';
import { areMarksSettled, lastDeadline, phaseOf } from './schedule.ts';
import { fewUploadsLeft } from './stored-outputs.ts';

/** Faults are cut short here, since the problem's own page shows all of a compiler's output. */
const MAX_FAULT_LENGTH = 300;

/** What would leave contestants with nothing to do, or judge them wrongly. */
export function readinessWarnings(app: App, contest: Contest): string[] {
  const faults = problemsOf(app, contest).flatMap(({ id, title, revisionId }) =>
    checkupOf(app, id, revisionId).warnings.map((warning) => `${title}: ${warning.slice(0, MAX_FAULT_LENGTH)}`),
  );
  const isSpoilt = contest.answersWereOut && phaseOf(app, contest) !== 'over';
  const spoilt = isSpoilt ? ['Its answers had been published before it was given more time.'] : [];
  const endAt = contest.endAt ?? Number.POSITIVE_INFINITY;
  const cutShort = problemsOf(app, contest)
    .filter(({ dueAt }) => contest.late.length > 0 && dueAt !== null && endOfLateSteps(contest, dueAt) > endAt)
    .map(({ title }) => `The contest ends before the late policy does for ${title}, and takes no upload after that.`);
  return [
    emptinessWarnings(app, contest),
    faults,
    cutShort,
    behindWarnings(app, contest),
    quotaWarnings(app, contest),
    spoilt,
  ].flat();
}

function quotaWarnings(app: App, contest: Contest): string[] {
  if (phaseOf(app, contest) === 'over') return [];
  return problemsOf(app, contest).flatMap(({ title, testSetId }) => {
    const uploads = fewUploadsLeft(app, 0, revisionById(app, testSetId));
    if (uploads === null) return [];
    return `${title} has so many test cases that a contestant can send all their outputs only ${count(uploads, 'time')}. The operator can raise LINEJUDGE_STORED_OUTPUTS.`;
  });
}

function behindWarnings(app: App, contest: Contest): string[] {
  return problemsOf(app, contest)
    .filter(({ id, testSetId }) => !areMarksSettled(app, contest) && testSetId !== problemById(app, id).revisionId)
    .map(({ title }) => `${title} has been changed since, and is played here as it was. Judge it again to catch up.`);
}

function emptinessWarnings(app: App, contest: Contest): string[] {
  if (phaseOf(app, contest) === 'over') {
    return hasUploads(app, contest)
      ? []
      : ['The contest is over, and had no uploads. If it is still to be played, correct its times.'];
  }
  const problems = problemsOf(app, contest);
  if (problems.length === 0) return ['It has no problems yet.'];
  return problems
    .filter(({ revisionId }) => secretTestCases(revisionById(app, revisionId)).length === 0)
    .map(({ title }) => `${title} has no secret test case that is ready, so it cannot be solved.`);
}

/** What scheduling this contest does to its problems elsewhere, for its admin to know. */
export function schedulingWarnings(app: App, reader: User, contest: Contest): string[] {
  if (contest.endAt === null || phaseOf(app, contest) === 'over') return [];
  return problemsOf(app, contest).flatMap(({ id, title }) => {
    const others = contestIdsOf(app, id).flatMap((otherId) =>
      otherId === contest.id ? [] : contestById(app, otherId),
    );
    const release = reservesUntilRelease(app, contest, id) ? ' and its results are released' : '';
    return others.map((other) =>
      !isClosedIn(app, other, id)
        ? `${title} is also scheduled in ${contestNameFor(app, reader, other)}, whose contestants will see it, and whatever its feedback tells of the answers.`
        : `${title} is closed in ${contestNameFor(app, reader, other)} until this contest is over${release}.`,
    );
  });
}

/** What must happen in `other` before it stops reserving this problem. */
function endOfClosure(app: App, reader: User | null, other: Contest, problemId: number): string {
  const name = contestNameFor(app, reader, other);
  if (phaseOf(app, other) === 'over') return `the results of ${name} are released, on that contest’s Results tab`;
  const when = isListedFor(app, reader, other) ? `, on ${time(lastDeadline(app, other), other.timeZone)}` : '';
  return `${name} is over${when}${reservesUntilRelease(app, other, problemId) ? ', and its results are released' : ''}`;
}

/** Warns, for a contest that is over, of problems that contestants cannot open, even for answers or practice. */
export function closureWarnings(app: App, reader: User | null, contest: Contest): string[] {
  return problemsOf(app, contest).flatMap(({ id, title }) =>
    contestsReserving(app, id)
      .filter((other) => other.id !== contest.id)
      .map((other) => `${title} is closed here until ${endOfClosure(app, reader, other, id)}.`),
  );
}

export function contestWarnings(app: App, reader: User, contest: Contest): string[] {
  return [...readinessWarnings(app, contest), ...schedulingWarnings(app, reader, contest)];
}

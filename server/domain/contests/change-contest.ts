import type { StoredText } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { withoutUndefined } from '../../base/fields.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import { USER_COLUMNS, type User } from '../accounts/users.ts';
import { sendMessage } from '../messages/messages.ts';
import { titleForAll } from './access.ts';
import { giveBackRunning, refitAttempts } from './attempts.ts';
import { type ContestFields, readInstant } from './contest-fields.ts';
import { type Contest, type ContestProblem, contestById, hasUploads, problemsOf } from './contests.ts';
import { closeResultsIfRunning } from './open-results.ts';
import { catchUpIfRunning } from './revision-played.ts';
import { enterByUsername, readTimes, setProblems } from './save-contest.ts';
import { lastDeadline, phaseOf } from './schedule.ts';
import { cancelUnwantedInputs } from './spare-inputs.ts';
import { fieldsOf, isoOrNull, storeSettings, type Times } from './stored-settings.ts';
import { refuseSmallerTeams } from './teams.ts';
import { isRanked, isUnderWay, OWN_TIME, type OwnTime, type Timed, windowOf } from './window.ts';

export type ContestChanges = { [Key in keyof ContestFields]?: ContestFields[Key] | undefined };

/** Settings that are not given stay, for each problem too. Labels follow the order that is given. */
export function mergedFields(app: App, before: Contest, changes: ContestChanges): ContestFields {
  const old = fieldsOf(app, before);
  const problems = changes.problems?.map((given) => ({
    ...old.problems.find(({ slug }) => slug === given.slug),
    label: undefined,
    ...withoutUndefined(given),
  }));
  return { ...old, ...withoutUndefined(changes), problems: problems ?? old.problems };
}

/** The contest's times after the change. Throws a refusal if they are not allowed. */
export function plannedTimes(app: App, before: Contest, fields: ContestFields): Times {
  const times = readTimes(fields, fields.timeZone ?? before.timeZone);
  refuseStrandingUploads(app, before, fields, times);
  return times;
}

function movedTimes(app: App, contest: Contest, problemsBefore: readonly ContestProblem[]): StoredText[] {
  const { timeZone, startAt } = contest;
  return problemsOf(app, contest).flatMap(({ id, label, opensAt, dueAt }) => {
    const was = problemsBefore.find((problem) => problem.id === id);
    const news: StoredText[] = [];
    if (was && was.opensAt !== opensAt) news.push({ code: 'new-opening', label, at: opensAt ?? startAt, timeZone });
    if (was && was.dueAt !== dueAt) news.push({ code: 'new-due-time', label, at: dueAt, timeZone });
    return news;
  });
}

function tellOfChange(app: App, before: Contest, after: Contest, problemsBefore: readonly ContestProblem[]): void {
  const contestId = after.id;
  const { timeZone, startAt, endAt } = after;
  const hadStarted = app.clock() >= before.startAt;
  const hasStarted = app.clock() >= startAt;
  const news: StoredText[] = [];
  if (startAt !== before.startAt) {
    // Only the latest notice of a new start time is of use.
    app.db.run(
      "DELETE FROM messages WHERE contest_id = ? AND NOT ? AND phrases ->> '$[0].code' = 'new-start'",
      contestId,
      Number(hadStarted),
    );
    news.push({ code: 'new-start', at: startAt, timeZone, hasStarted });
  }
  if (endAt !== before.endAt && endAt !== null && (hasStarted || news.length > 0))
    news.push({ code: 'new-end', at: endAt, timeZone, hasExtraTime: lastDeadline(app, after) > endAt });
  if (hadStarted) news.push(...movedTimes(app, after, problemsBefore));
  const kept = new Set(problemsOf(app, after).map(({ id }) => id));
  // Before the start, titles are secret.
  for (const problem of hadStarted ? problemsBefore : [])
    if (!kept.has(problem.id)) news.push({ code: 'problem-gone', title: titleForAll(app, before, problem) });
  if (news.length > 0) sendMessage(app, { contestId }, news);
}

/** The short name never changes, since addresses hold it. */
export function changeContest(app: App, before: Contest, fields: ContestFields): Contest {
  return app.db.transaction(() => {
    const problemsBefore = problemsOf(app, before);
    storeSettings(app, before.id, fields, plannedTimes(app, before, fields));
    const after = contestById(app, before.id);
    setProblems(app, after, fields.problems);
    cancelUnwantedInputs(app, after.id);
    enterByUsername(app, after, fields.contestants ?? []);
    tellOfChange(app, before, after, problemsBefore);
    if (after.teamSize < before.teamSize) refuseSmallerTeams(app, after);
    refitAttempts(app, after);
    if (after.personalInputs !== before.personalInputs && phaseOf(app, after) === 'running') {
      giveBackRunning(app, after.id, null);
      if (hasUploads(app, after) || before.personalInputs)
        sendMessage(app, { contestId: after.id }, [{ code: 'inputs-changed' }]);
    }
    closeResultsIfRunning(app, after);
    catchUpIfRunning(app, after);
    return contestById(app, after.id);
  });
}

/** Adds minutes to the end. If the contest has ended, they count from now, or they might already have passed. */
export function extendedBy(app: App, { endAt }: Contest, minutes: number): ContestChanges {
  if (endAt === null) throw conflict('This contest has no end to move.');
  const from = app.clock() < endAt ? endAt : Math.ceil(app.clock() / 60_000) * 60_000;
  return { end: isoOrNull(from + minutes * 60_000) };
}

export function startingNow(app: App, contest: Contest): ContestChanges {
  if (phaseOf(app, contest) !== 'scheduled') throw conflict('The contest has started already.');
  return { start: isoOrNull(app.clock()) as string };
}

export function endingNow(app: App, contest: Contest): ContestChanges {
  const now = app.clock();
  if (!isUnderWay(contest, now)) throw conflict('The contest is not running.');
  // An upload in this very millisecond still counts as in time.
  const lastUploadAt = app.db.number('SELECT max(submitted_at) FROM submissions WHERE contest_id = ?', contest.id);
  const end = Math.max(now, lastUploadAt + 1, contest.startAt + 1);
  const problems = fieldsOf(app, contest).problems.map((one) =>
    Date.parse(one.opensAt ?? '') >= end ? { ...one, opensAt: isoOrNull(end - 1) } : one,
  );
  return {
    end: isoOrNull(end),
    freeze: contest.freezeAt !== null && contest.freezeAt < end ? undefined : null,
    problems,
  };
}

/** Staff's trials and uploads that were set aside do not stop a time from being moved. */
function refuseStrandingUploads(app: App, before: Contest, fields: ContestFields, times: Times): void {
  const after = { ...before, ...times, durationMinutes: fields.durationMinutes ?? null };
  const strands = (condition: string, at: number | null, opensAt: number | null = null): boolean =>
    app.db.some<Timed & Pick<User, 'role' | 'posts'> & OwnTime>(
      `SELECT submitted_at AS submittedAt, ranked, ${OWN_TIME}, ${USER_COLUMNS} FROM submissions s
        CROSS JOIN contestants c ON c.id = contestant_id CROSS JOIN users ON users.id = sender_id
        WHERE s.contest_id = ? AND ranked AND submitted_at ${condition}
          AND NOT EXISTS (SELECT 1 FROM set_aside WHERE submission_id = s.id)`,
      [before.id, at],
      (sent) =>
        !may(sent, 'upload-at-any-time', before) &&
        isRanked(windowOf(before, sent), sent) &&
        !isRanked(windowOf(after, sent, { id: 0, opensAt, dueAt: null }), sent),
    );
  if (times.startAt > before.startAt && strands('< ?', times.startAt))
    throw invalid(
      'Contestants made uploads before this start. Choose an earlier start, or set those uploads aside.',
    ).at('start');
  const isEarlier = times.endAt !== null && times.endAt < (before.endAt ?? Number.POSITIVE_INFINITY);
  if (isEarlier && strands('>= ?', times.endAt))
    throw invalid('Contestants made uploads after this end. Choose a later end, or set those uploads aside.').at('end');
  if (after.durationMinutes !== before.durationMinutes && strands('>= ?', 0))
    throw invalid(
      'Some uploads would fall outside clocks of this length. Choose longer clocks, or set those uploads aside.',
    ).at('durationMinutes');
  for (const { id, slug, opensAt: was } of problemsOf(app, before)) {
    const opening = fields.problems.find((one) => one.slug === slug)?.opensAt;
    const opensAt = opening ? readInstant(opening, fields.timeZone ?? before.timeZone, 'opening') : 0;
    if (opensAt > (was ?? 0) && strands(`< ? AND problem_id = ${id}`, opensAt, opensAt))
      throw invalid(`Contestants made uploads for ${slug} before that opening. Choose an earlier one.`).at('problems');
  }
}

import type { Phrase } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { publish } from '../events.ts';
import { sendMessage } from '../messages/messages.ts';
import { giveBackRunning, refitAttempts } from './attempts.ts';
import type { ContestFields } from './contest-fields.ts';
import type { ContestProblem } from './contests.ts';
import { type Contest, contestById, problemsOf } from './contests.ts';
import { closeResultsIfRunning } from './open-results.ts';
import { catchUpIfRunning } from './revision-played.ts';
import { enterByUsername, readTimes, setProblems } from './save-contest.ts';
import { lastDeadline, phaseOf } from './schedule.ts';
import type { Timed } from './window.ts';
import { isInTime, isRanked, windowOf } from './window.ts';

const iso = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());

/** A contest in the words that create one. */
export function fieldsOf(app: App, contest: Contest): ContestFields {
  const { slug, name, rule, timeZone, entry, feedback, submissionsPerMinute, outputsPerTestCase } = contest;
  return {
    slug,
    name,
    rule,
    timeZone,
    entry,
    feedback,
    submissionsPerMinute,
    outputsPerTestCase,
    start: iso(contest.startAt) as string,
    end: iso(contest.endAt),
    freeze: iso(contest.freezeAt),
    personalInputs: contest.personalInputs === 1,
    sourceRequired: contest.sourceRequired === 1,
    counts: contest.counts,
    wholeSubmissions: contest.wholeSubmissions === 1,
    problems: problemsOf(app, contest).map(({ slug, label, weight }) => ({ slug, label, weight })),
  };
}

export type ContestChanges = { [Key in keyof ContestFields]?: ContestFields[Key] | undefined };

type Times = Pick<Contest, 'startAt' | 'endAt' | 'freezeAt'>;

/** The settings as they would be, or a refusal. */
export function plannedChange(
  app: App,
  before: Contest,
  changes: ContestChanges,
): { fields: ContestFields; times: Times } {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const fields: ContestFields = { ...fieldsOf(app, before), ...Object.fromEntries(given) };
  const times = readTimes(fields, fields.timeZone ?? before.timeZone);
  refuseStrandingUploads(app, before, times);
  return { fields, times };
}

function tellOfChange(app: App, before: Contest, after: Contest, problemsBefore: readonly ContestProblem[]): void {
  const [contestId, { timeZone, startAt, endAt }] = [after.id, after];
  const [hadStarted, hasStarted] = [app.clock() >= before.startAt, app.clock() >= startAt];
  const news: Phrase[] = [];
  if (startAt !== before.startAt) {
    // Only the last word on the start is of use to anybody.
    app.db.run(
      "DELETE FROM messages WHERE contest_id = ? AND NOT ? AND phrases ->> '$[0].code' = 'new-start'",
      contestId,
      Number(hadStarted),
    );
    news.push({ code: 'new-start', at: startAt, timeZone, hasStarted });
  }
  if (endAt !== before.endAt && endAt !== null && (hasStarted || news.length > 0))
    news.push({ code: 'new-end', at: endAt, timeZone, hasExtraTime: lastDeadline(app, after) > endAt });
  const kept = new Set(problemsOf(app, after).map(({ id }) => id));
  // Before the start, titles are secret.
  for (const { id, title } of hadStarted ? problemsBefore : [])
    if (!kept.has(id)) news.push({ code: 'problem-gone', title });
  if (news.length > 0) sendMessage(app, { contestId }, news);
}

/** Changes what is given, and keeps the rest. The short name never changes, since addresses hold it. */
export function changeContest(app: App, before: Contest, changes: ContestChanges): Contest {
  return app.db.transaction(() => {
    const { fields, times } = plannedChange(app, before, changes);
    const problemsBefore = problemsOf(app, before);
    app.db.run(
      `UPDATE contests SET name = @name, rule = @rule, start_at = @startAt, end_at = @endAt, freeze_at = @freezeAt,
        time_zone = @timeZone, feedback = @feedback, entry = @entry, submissions_per_minute = @submissionsPerMinute,
        outputs_per_test_case = @outputsPerTestCase, personal_inputs = @personal, source_required = @source,
        counts = @counts, whole_submissions = @whole WHERE id = @id`,
      {
        ...fields,
        ...times,
        id: before.id,
        personal: Number(fields.personalInputs),
        source: Number(fields.sourceRequired),
        whole: Number(fields.wholeSubmissions),
      },
    );
    setProblems(app, before, fields.problems);
    enterByUsername(app, before, fields.contestants ?? []);
    const after = contestById(app, before.id);
    tellOfChange(app, before, after, problemsBefore);
    if (after.endAt !== before.endAt) refitAttempts(app, after);
    if (after.personalInputs !== before.personalInputs && phaseOf(app, after) === 'running') {
      giveBackRunning(app, after.id, null);
      const hasUploads = app.db.exists('SELECT 1 FROM submissions WHERE contest_id = ?', after.id);
      if (hasUploads || before.personalInputs) sendMessage(app, { contestId: after.id }, [{ code: 'inputs-changed' }]);
    }
    closeResultsIfRunning(app, after);
    catchUpIfRunning(app, after);
    publish(app, 'contest', { contestId: after.id });
    return contestById(app, after.id);
  });
}

export function addProblem(app: App, contest: Contest, slug: string): Contest {
  return changeContest(app, contest, { problems: [...fieldsOf(app, contest).problems, { slug, label: undefined }] });
}

export function extendedBy({ endAt }: Contest, minutes: number): ContestChanges {
  if (endAt === null) throw conflict('This contest has no end to move.');
  return { end: iso(endAt + minutes * 60_000) };
}

export function startingNow(app: App, contest: Contest): ContestChanges {
  if (phaseOf(app, contest) !== 'scheduled') throw conflict('The contest has started already.');
  return { start: iso(app.clock()) as string };
}

export function endingNow(app: App, contest: Contest): ContestChanges {
  const now = app.clock();
  if (!isInTime(windowOf(contest, null), now)) throw conflict('The contest is not running.');
  // An upload of this very millisecond is in time.
  const lastUploadAt = app.db.number('SELECT max(submitted_at) FROM submissions WHERE contest_id = ?', contest.id);
  const end = Math.max(now, lastUploadAt + 1, contest.startAt + 1);
  return { end: iso(end), freeze: contest.freezeAt !== null && contest.freezeAt < end ? undefined : null };
}

/** Staff's trials do not hold a time in place, nor does what has been set aside. */
function refuseStrandingUploads({ db }: App, before: Contest, times: Times): void {
  const strands = (condition: string, at: number | null): boolean =>
    db.some<Timed & Pick<User, 'role'> & { extraTime: number }>(
      `SELECT submitted_at AS submittedAt, ranked, extra_time AS extraTime, role FROM submissions s
        CROSS JOIN contestants c ON c.id = contestant_id CROSS JOIN users u ON u.id = sender_id
        WHERE s.contest_id = ? AND ranked AND submitted_at ${condition}
          AND NOT EXISTS (SELECT 1 FROM set_aside WHERE submission_id = s.id)`,
      [before.id, at],
      (sent) =>
        !may(sent, 'upload-at-any-time') &&
        isRanked(windowOf(before, sent), sent) &&
        !isRanked(windowOf({ ...before, ...times }, sent), sent),
    );
  if (times.startAt > before.startAt && strands('< ?', times.startAt))
    throw invalid('Contestants made uploads before this start. Choose an earlier one, or set those aside.').at('start');
  const isEarlier = times.endAt !== null && times.endAt < (before.endAt ?? Number.POSITIVE_INFINITY);
  if (isEarlier && strands('>= ?', times.endAt))
    throw invalid('Contestants made uploads after this end. Choose a later one, or set those aside.').at('end');
}

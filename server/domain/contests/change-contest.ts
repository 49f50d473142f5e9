import { time } from '../../../common/format.ts';
import { type Judge, publish } from '../../base/judge.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { sendMessage } from '../messages/messages.ts';
import { giveBackRunning, refitAttempts } from './attempts.ts';
import type { ContestFields } from './contest-fields.ts';
import { type Contest, contestById, problemsOf } from './contests.ts';
import { closeResultsIfRunning } from './open-results.ts';
import { enterByUsername, readTimes, setProblems } from './save-contest.ts';
import { lastDeadline, phaseOf, rankedSql } from './schedule.ts';

const iso = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());

/** A contest in the words that create one. */
export function fieldsOf(judge: Judge, contest: Contest): ContestFields {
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
    problems: problemsOf(judge, contest).map(({ slug, label }) => ({ slug, label })),
  };
}

/** Changes what is given, and keeps the rest. The short name never changes, since addresses hold it. */
export function changeContest(
  judge: Judge,
  before: Contest,
  changes: { [Key in keyof ContestFields]?: ContestFields[Key] | undefined },
): Contest {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const fields: ContestFields = { ...fieldsOf(judge, before), ...Object.fromEntries(given) };
  const times = readTimes(fields, fields.timeZone ?? before.timeZone);
  return judge.db.transaction(() => {
    refuseStrandingUploads(judge, before, times);
    judge.db.run(
      `UPDATE contests SET name = @name, rule = @rule, start_at = @startAt, end_at = @endAt, freeze_at = @freezeAt,
        time_zone = @timeZone, feedback = @feedback, entry = @entry, submissions_per_minute = @submissionsPerMinute,
        outputs_per_test_case = @outputsPerTestCase, personal_inputs = @personal, source_required = @source WHERE id = @id`,
      {
        ...fields,
        ...times,
        id: before.id,
        personal: Number(fields.personalInputs),
        source: Number(fields.sourceRequired),
      },
    );
    setProblems(judge, before, fields.problems);
    enterByUsername(judge, before, fields.contestants ?? []);
    const after = contestById(judge, before.id);
    if (after.endAt !== before.endAt && after.endAt !== null && judge.clock() >= after.startAt) {
      const extra = lastDeadline(judge, after) > after.endAt ? ' Any extra time of yours is added to that.' : '';
      sendMessage(judge, after.id, null, `The contest now ends on ${time(after.endAt, after.timeZone)}.${extra}`, null);
    }
    if (after.endAt !== before.endAt) refitAttempts(judge, after.id);
    if (after.personalInputs !== before.personalInputs && phaseOf(judge, after) === 'running') {
      giveBackRunning(judge, after.id, null);
      const hasUploads = judge.db.exists('SELECT 1 FROM submissions WHERE contest_id = ?', after.id);
      if (hasUploads || before.personalInputs)
        sendMessage(judge, after.id, null, 'The inputs have changed. Download them again.', null);
    }
    closeResultsIfRunning(judge, after);
    publish(judge, 'contest', { contestId: after.id });
    return contestById(judge, after.id);
  });
}

function refuseStrandingUploads(
  { db }: Judge,
  before: Contest,
  { startAt, endAt }: Pick<Contest, 'startAt' | 'endAt'>,
): void {
  const ranked = `SELECT 1 FROM submissions s JOIN contestants USING (contest_id, user_id)
    WHERE s.contest_id = ? AND ${rankedSql()}`;
  if (startAt > before.startAt && db.exists(`${ranked} AND submitted_at < ?`, before.id, startAt)) {
    throw invalid('Uploads were made before this start. Choose an earlier one, or make a new contest.').at('start');
  }
  const isEarlier = endAt !== null && endAt < (before.endAt ?? Number.POSITIVE_INFINITY);
  if (isEarlier && db.exists(`${ranked} AND submitted_at >= ? + extra_time`, before.id, endAt)) {
    throw invalid('Uploads were made after this end. Choose a later one.').at('end');
  }
}

export function extendContest(judge: Judge, contest: Contest, minutes: number): Contest {
  if (contest.endAt === null) throw conflict('This contest has no end to move.');
  return changeContest(judge, contest, { end: iso(contest.endAt + minutes * 60_000) });
}

import type { User } from '../accounts/users.ts';
import { giveBackRunning, refitAttempts } from '../attempts/attempts.ts';
import { duration, time } from '../http/format.ts';
import { type Judge, publish } from '../judge.ts';
import { sendMessage } from '../messages/messages.ts';
import { conflict, invalid, notFound } from '../refusal.ts';
import { contestsReserving } from './access.ts';
import type { ContestFields } from './contest-fields.ts';
import { findContestant } from './contestants.ts';
import { type Contest, contestById, problemsOf } from './contests.ts';
import { enterByUsername, readTimes, setProblems } from './save-contest.ts';
import { phaseOf } from './schedule.ts';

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
      sendMessage(judge, after.id, null, `The contest now ends on ${time(after.endAt, after.timeZone)}.`, null);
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
  const ranked = `SELECT 1 FROM submissions JOIN contestants USING (contest_id, user_id) WHERE contest_id = ? AND ranked`;
  if (startAt > before.startAt && db.exists(`${ranked} AND submitted_at < ?`, before.id, startAt)) {
    throw invalid('Uploads were made before this start. Choose an earlier one, or make a new contest.').at('start');
  }
  const isEarlier = endAt !== null && endAt < (before.endAt ?? Number.POSITIVE_INFINITY);
  if (isEarlier && db.exists(`${ranked} AND submitted_at >= ? + extra_time`, before.id, endAt)) {
    throw invalid('Uploads were made after this end. Choose a later one.').at('end');
  }
}

/** More time after the thaw brings the freeze back, and takes the answers down again. */
function closeResultsIfRunning(judge: Judge, contest: Contest): void {
  if (phaseOf(judge, contest) === 'over') return;
  judge.db.run('UPDATE contests SET thawed_at = NULL, answers_published = 0 WHERE id = ?', contest.id);
}

export function extendContest(judge: Judge, contest: Contest, minutes: number): Contest {
  if (contest.endAt === null) throw conflict('This contest has no end to move.');
  return changeContest(judge, contest, { end: iso(contest.endAt + minutes * 60_000) });
}

export function changeContestant(
  judge: Judge,
  contest: Contest,
  user: User,
  change: { hidden?: boolean | undefined; extraMinutes?: number | undefined },
): void {
  const before = findContestant(judge, contest.id, user.id) ?? notFound('contestant');
  const extraTime = change.extraMinutes === undefined ? before.extraTime : change.extraMinutes * 60_000;
  judge.db.transaction(() => {
    judge.db.run(
      'UPDATE contestants SET hidden = ?, extra_time = ? WHERE contest_id = ? AND user_id = ?',
      Number(change.hidden ?? before.hidden),
      extraTime,
      contest.id,
      user.id,
    );
    publish(judge, 'contestant', { contestId: contest.id, userId: user.id });
    if (extraTime === before.extraTime) return;
    refitAttempts(judge, contest.id);
    sendMessage(judge, contest.id, user.id, `You now have ${duration(extraTime)} of extra time.`, null);
    if (contest.thawedAt === null && !contest.answersPublished) return;
    closeResultsIfRunning(judge, contest);
    publish(judge, 'contest', { contestId: contest.id });
  });
}

export function requireOver(judge: Judge, contest: Contest): void {
  if (phaseOf(judge, contest) === 'over') return;
  throw conflict("The contest is not over. Results open after the last contestant's deadline, extra time included.");
}

export interface Aftermath {
  thawed?: boolean | undefined;
  answersPublished?: boolean | undefined;
  practiceAllowed?: boolean | undefined;
}

export function openResults(
  judge: Judge,
  contest: Contest,
  { thawed, answersPublished, practiceAllowed }: Aftermath,
): void {
  requireOver(judge, contest);
  const thawedAt = thawed === undefined ? contest.thawedAt : thawed ? (contest.thawedAt ?? judge.clock()) : null;
  judge.db.run(
    'UPDATE contests SET thawed_at = ?, answers_published = ?, practice_allowed = ? WHERE id = ?',
    thawedAt,
    Number(answersPublished ?? contest.answersPublished),
    Number(practiceAllowed ?? contest.practiceAllowed),
    contest.id,
  );
  publish(judge, 'contest', { contestId: contest.id });
}

/** What scheduling this contest does to its problems elsewhere, for its admin to know. */
export function schedulingWarnings(judge: Judge, contest: Contest): string[] {
  if (contest.endAt === null || phaseOf(judge, contest) === 'over') return [];
  return problemsOf(judge, contest).flatMap(({ id, title }) => {
    const others = judge.db.all<{ id: number; name: string }>(
      'SELECT id, name FROM contest_problems JOIN contests ON id = contest_id WHERE problem_id = ? AND id <> ?',
      id,
      contest.id,
    );
    const reserving = contestsReserving(judge, id).map((other) => other.id);
    return others.map((other) =>
      reserving.includes(other.id)
        ? `${title} is also scheduled in ${other.name}, whose contestants will see it, and whatever its feedback tells of the answers.`
        : `${title} is closed in ${other.name} until this contest is over.`,
    );
  });
}

import type { App } from '../../base/app.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { publish } from '../events.ts';
import { sendMessage } from '../messages/messages.ts';
import { giveBackRunning, refitAttempts } from './attempts.ts';
import type { ContestFields } from './contest-fields.ts';
import { type Contest, contestById, problemsOf } from './contests.ts';
import { closeResultsIfRunning } from './open-results.ts';
import { catchUpIfRunning } from './revision-played.ts';
import { enterByUsername, readTimes, setProblems } from './save-contest.ts';
import { lastDeadline, phaseOf } from './schedule.ts';
import type { Timed } from './window.ts';
import { isRanked, windowOf } from './window.ts';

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
    problems: problemsOf(app, contest).map(({ slug, label }) => ({ slug, label })),
  };
}

/** Changes what is given, and keeps the rest. The short name never changes, since addresses hold it. */
export function changeContest(
  app: App,
  before: Contest,
  changes: { [Key in keyof ContestFields]?: ContestFields[Key] | undefined },
): Contest {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const fields: ContestFields = { ...fieldsOf(app, before), ...Object.fromEntries(given) };
  const times = readTimes(fields, fields.timeZone ?? before.timeZone);
  return app.db.transaction(() => {
    refuseStrandingUploads(app, before, times);
    app.db.run(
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
    setProblems(app, before, fields.problems);
    enterByUsername(app, before, fields.contestants ?? []);
    const after = contestById(app, before.id);
    if (after.endAt !== before.endAt && after.endAt !== null && app.clock() >= after.startAt) {
      const [at, hasExtraTime] = [after.endAt, lastDeadline(app, after) > after.endAt];
      sendMessage(app, { contestId: after.id }, [{ code: 'new-end', at, timeZone: after.timeZone, hasExtraTime }]);
    }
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

export function extendContest(app: App, contest: Contest, minutes: number): Contest {
  if (contest.endAt === null) throw conflict('This contest has no end to move.');
  return changeContest(app, contest, { end: iso(contest.endAt + minutes * 60_000) });
}

function refuseStrandingUploads({ db }: App, before: Contest, times: Pick<Contest, 'startAt' | 'endAt'>): void {
  const strands = (condition: string, at: number | null): boolean =>
    db.some<Timed & { extraTime: number }>(
      `SELECT submitted_at AS submittedAt, ranked, extra_time AS extraTime FROM submissions s
        CROSS JOIN contestants c ON c.id = contestant_id WHERE s.contest_id = ? AND ranked AND submitted_at ${condition}`,
      [before.id, at],
      (sent) => isRanked(windowOf(before, sent), sent) && !isRanked(windowOf({ ...before, ...times }, sent), sent),
    );
  if (times.startAt > before.startAt && strands('< ?', times.startAt)) {
    throw invalid('Uploads were made before this start. Choose an earlier one, or make a new contest.').at('start');
  }
  const isEarlier = times.endAt !== null && times.endAt < (before.endAt ?? Number.POSITIVE_INFINITY);
  if (isEarlier && strands('>= ?', times.endAt)) {
    throw invalid('Uploads were made after this end. Choose a later one.').at('end');
  }
}

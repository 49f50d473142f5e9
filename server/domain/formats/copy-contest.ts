import { DateTime } from 'luxon';
import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { blankOr } from '../../base/fields.ts';
import { contestFields, readInstant } from '../contests/contest-fields.ts';
import type { Contest } from '../contests/contests.ts';
import { groupCode, groupsOf } from '../contests/groups.ts';
import { contestSlugFor, createContest } from '../contests/save-contest.ts';
import { fieldsOf } from '../contests/stored-settings.ts';
import { validateSettings } from '../contests/validate-settings.ts';
import { refuseUnfairScoring } from './unfair-scoring.ts';

export const copyFields = z.strictObject({
  name: contestFields.shape.name,
  slug: blankOr(contestFields.shape.slug),
  start: contestFields.shape.start,
});

const DAY_MS = 86_400_000;

/** A contest of more than a day moves by whole days, so that its times keep their time of day. A shorter one keeps its length. */
export const keepsTimesOfDay = ({ startAt, endAt }: Contest): boolean => endAt === null || endAt - startAt > DAY_MS;

/**
 * The contest as its copy is to be. A lesson gets its end when the teacher stops it, which says nothing of the next one.
 * So that end is left behind, unless the lesson's settings need one.
 */
export function asCopied(app: App, contest: Contest): Contest {
  const isEndedLesson = contest.joinByName && contest.endAt !== null && contest.endAt <= app.clock();
  if (!isEndedLesson) return contest;
  const needsEnd = contest.freezeAt !== null || validateSettings({ ...fieldsOf(app, contest), end: null }) !== null;
  return needsEnd ? contest : { ...contest, endAt: null };
}

/** With its settings, problems, timers and groups' names, and none of its people. */
export function copyContest(app: App, original: Contest, given: z.output<typeof copyFields>): Contest {
  const contest = asCopied(app, original);
  const { timeZone: zone } = contest;
  const onWall = (at: number): number =>
    DateTime.fromMillis(at, { zone }).setZone('UTC', { keepLocalTime: true }).toMillis();
  const startAt = readInstant(given.start, zone, 'start');
  const step = keepsTimesOfDay(contest) ? DAY_MS : 60_000;
  const shift = step * (Math.floor(onWall(startAt) / step) - Math.floor(onWall(contest.startAt) / step));
  const shifted = (instant: string | null | undefined): string | null =>
    instant
      ? DateTime.fromMillis(onWall(Date.parse(instant)) + shift, { zone: 'UTC' })
          .setZone(zone, { keepLocalTime: true })
          .toISO()
      : null;
  const old = fieldsOf(app, contest);
  return app.db.transaction(() => {
    const copy = createContest(app, {
      ...old,
      name: given.name,
      slug: given.slug ?? contestSlugFor(app, given.name),
      start: given.start,
      end: shifted(old.end),
      freeze: shifted(old.freeze),
      problems: old.problems.map((problem) => ({
        ...problem,
        opensAt: shifted(problem.opensAt),
        dueAt: shifted(problem.dueAt),
      })),
    });
    app.db.run(
      `INSERT INTO attempt_rules SELECT ?, problem_id, seconds, most_attempts, sample_first, for_fixed_input
        FROM attempt_rules WHERE contest_id = ?`,
      copy.id,
      contest.id,
    );
    app.db.run(
      'UPDATE contests SET picture_hash = ?, picture_name = ?, awards = ? WHERE id = ?',
      contest.pictureHash,
      contest.pictureName,
      JSON.stringify(contest.awards),
      copy.id,
    );
    // A group with nobody in it exists only by its code, so each gets one.
    for (const { name } of groupsOf(app, contest)) groupCode(app, copy, name);
    refuseUnfairScoring(app, copy);
    return copy;
  });
}

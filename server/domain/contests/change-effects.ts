// What a change of a contest would do, in words, for its organiser to see first.

import { isDeepStrictEqual } from 'node:util';
import { count, time } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { plannedTimes } from './change-contest.ts';
import { type ContestFields, readInstant } from './contest-fields.ts';
import { type Contest, hasUploads, problemsOf } from './contests.ts';
import { lastDeadline, phaseOf } from './schedule.ts';
import { columnsOf } from './setting-columns.ts';
import { ALL_SETTINGS } from './settings.ts';
import { fieldsOf } from './stored-settings.ts';
import { isWithheld } from './validate-settings.ts';
import { windowOf } from './window.ts';

/** The settings that score uploads anew. The time zone and own clocks only move times. */
const SCORING = ALL_SETTINGS.filter(
  ({ name, decidesMarks }) => decidesMarks !== 'no' && name !== 'timeZone' && name !== 'durationMinutes',
).map(({ name }) => name);

function lengthInWords(ms: number): string {
  const minutes = Math.round(Math.abs(ms) / 60_000);
  if (minutes < 120) return minutes === 0 ? 'less than a minute' : count(minutes, 'minute');
  return minutes < 48 * 60 ? count(Math.round(minutes / 6) / 10, 'hour') : count(Math.round(minutes / 144) / 10, 'day');
}

function moved(name: string, before: number | null, after: number | null, zone: string): string[] {
  if (before === after) return [];
  if (after === null) return [`It would have no ${name}.`];
  if (before === null) return [`The ${name} would be on ${time(after, zone)}.`];
  const by = `${lengthInWords(after - before)} ${after > before ? 'later' : 'earlier'}`;
  return [`The ${name} moves from ${time(before, zone)} to ${time(after, zone)}: ${by}.`];
}

/** The effects of giving more time to a contest that is over. */
export function reopeningEffects({ answersWereOut, thawedAt, practiceAllowed }: Contest): string[] {
  return [
    'The contest is over, and would take ranked uploads again.',
    answersWereOut ? 'Its answers have been published, so contestants may have them. They would be taken down.' : [],
    thawedAt !== null ? 'Its final results have been shown. What was frozen or withheld would be hidden again.' : [],
    practiceAllowed ? 'Contestants may have practised on its problems. Those uploads stay unranked.' : [],
  ].flat();
}

function phaseEffects(app: App, before: Contest, after: Contest): string[] {
  const was = phaseOf(app, before);
  const is = phaseOf(app, after);
  const isPastEnd = (contest: Contest): boolean => app.clock() >= windowOf(contest, null).dueAt;
  if ((was === 'over' && is !== 'over') || (isPastEnd(before) && !isPastEnd(after))) return reopeningEffects(before);
  if (was !== 'over' && is === 'over') return ['The contest would be over at once, and take no more ranked uploads.'];
  if (!isPastEnd(before) && isPastEnd(after))
    return [
      `The contest would end at once, except for contestants with extra time. The last of them has until ${time(lastDeadline(app, after), after.timeZone)}.`,
    ];
  if (was === 'scheduled' && is === 'running') return ['The contest would start at once, and its problems would open.'];
  return was === 'running' && is === 'scheduled'
    ? ['The contest is running, and would close until the new start.']
    : [];
}

/** What a later end does not move, though whoever extends the contest may expect it to. */
function unmovedByEnd(app: App, before: Contest, after: Contest, fields: ContestFields): string[] {
  if ((after.endAt ?? Number.POSITIVE_INFINITY) <= (before.endAt ?? Number.POSITIVE_INFINITY)) return [];
  const due = fields.problems.filter(
    ({ dueAt }) => dueAt && readInstant(dueAt, after.timeZone, 'due time') <= app.clock(),
  );
  return [
    due.length > 0 ? `The due times of ${due.map(({ slug }) => slug).join(', ')} have passed, and would not move.` : [],
    fields.durationMinutes ? 'Clocks would keep their length, so those that have run out would not run again.' : [],
  ].flat();
}

function resultEffects(app: App, before: Contest, after: Contest, isRescored: boolean): string[] {
  if (!hasUploads(app, before)) return [];
  const wasFrozen = before.freezeAt !== null && before.freezeAt < app.clock() && before.thawedAt === null;
  const uncovers = wasFrozen && (after.freezeAt ?? Number.POSITIVE_INFINITY) > (before.freezeAt ?? 0);
  return [
    before.startAt === after.startAt ? [] : 'Uploads are timed from the start, so their minutes would change.',
    uncovers ? 'Results that the freeze hides would become public.' : [],
    isRescored ? 'Everybody would be ranked anew, as the scoring changes.' : [],
  ].flat();
}

function sightEffects(old: ContestFields, fields: ContestFields): string[] {
  const [was, is] = [old, fields].map(({ scoreboard = 'public' }) =>
    ['staff', 'contestants', 'public'].indexOf(scoreboard),
  ) as [number, number];
  const shown = fields.problems.filter(
    (problem) =>
      !isWithheld(fields, problem) && old.problems.some((one) => one.slug === problem.slug && isWithheld(old, one)),
  );
  return [
    shown.length > 0
      ? `The withheld verdicts of ${shown.map(({ slug }) => slug).join(', ')} would be shown at once.`
      : [],
    is > was ? `The scoreboard would open to ${fields.scoreboard === 'public' ? 'anybody' : 'contestants'}.` : [],
    old.aliases && !fields.aliases ? 'The scoreboard would show real names.' : [],
    (old.durationMinutes ?? null) === (fields.durationMinutes ?? null)
      ? []
      : 'Contestants’ clocks would change, and with them their deadlines.',
  ].flat();
}

/** The effects to confirm. Empty for a change that moves no time, takes nothing away and shows nothing new. */
export function effectsOfChange(app: App, before: Contest, fields: ContestFields): string[] {
  const times = plannedTimes(app, before, fields);
  const { timeZone = before.timeZone } = fields;
  const after = { ...before, ...times, timeZone };
  const old = fieldsOf(app, before);
  const isRescored =
    SCORING.some((name) => !isDeepStrictEqual(columnsOf({ [name]: fields[name] }), columnsOf({ [name]: old[name] }))) ||
    fields.problems.some(({ slug, weight }) =>
      old.problems.some((was) => was.slug === slug && was.weight !== (weight ?? was.weight)),
    );
  const moves = [
    ...moved('start', before.startAt, after.startAt, timeZone),
    ...moved('end', before.endAt, after.endAt, timeZone),
    ...fields.problems.flatMap(({ slug, opensAt, dueAt }) => {
      const was = problemsOf(app, before).find((one) => one.slug === slug);
      const movedTo = (name: string, from: number | null, to: string | null | undefined): string[] =>
        moved(`${name} of ${slug}`, from, to ? readInstant(to, timeZone, name) : null, timeZone);
      return was ? [...movedTo('opening', was.opensAt, opensAt), ...movedTo('due time', was.dueAt, dueAt)] : [];
    }),
    ...moved('freeze', before.freezeAt, after.freezeAt, timeZone),
  ];
  const gone = problemsOf(app, before).filter(({ slug }) => !fields.problems.some((kept) => kept.slug === slug));
  const losses = (phaseOf(app, before) === 'scheduled' ? [] : gone).map(({ id, title }) => {
    const uploads = app.db.number(
      'SELECT count(*) FROM submissions WHERE contest_id = ? AND problem_id = ?',
      before.id,
      id,
    );
    return `${title} would be taken out. Its ${count(uploads, 'submission')} here would be kept, and count no longer.`;
  });
  const zone =
    timeZone !== before.timeZone && moves.length === 0 ? [`No time moves. All would be shown in ${timeZone}.`] : [];
  return [
    ...zone,
    ...moves,
    ...phaseEffects(app, before, after),
    ...unmovedByEnd(app, before, after, fields),
    ...resultEffects(app, before, after, isRescored),
    ...(phaseOf(app, before) === 'scheduled' ? [] : sightEffects(old, fields)),
    ...losses,
  ];
}

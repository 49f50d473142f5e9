// The manual's rules of time, and of who may upload when. The model shares no code with the server.

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** Every contest is played in Warsaw, across the night in which its clocks go back by an hour. */
export const ZONE = 'Europe/Warsaw';
export const START = Date.parse('2030-10-24T10:00Z');
const CLOCK_CHANGE = Date.parse('2030-10-27T01:00Z');

const dayOf = (at) => Math.floor((at + (at < CLOCK_CHANGE ? 2 : 1) * HOUR) / DAY);

export function endOfStep(due, { minutes }) {
  const end = due + minutes * MINUTE;
  return minutes % 1440 === 0 && due < CLOCK_CHANGE && end >= CLOCK_CHANGE ? end + HOUR : end;
}

/** `who` is a contestant. Without a problem, these are their times in the contest as a whole. */
export function timesOf({ settings }, who, problem = {}) {
  const { start, end, durationMinutes, late } = settings;
  const begins = durationMinutes ? Math.max(start, who.startedAt ?? Infinity) : start;
  const ends = Math.min(end, begins + (durationMinutes ?? Infinity) * MINUTE) + who.extraMinutes * MINUTE;
  const extension = (who.extensions[problem.slug] ?? 0) * MINUTE;
  const due = Math.min(ends, (problem.dueAt ?? Infinity) + who.extraMinutes * MINUTE) + extension;
  const lastStep = Math.max(due, ...(late ?? []).map((step) => endOfStep(due, step)));
  const closes = late ? Math.max(ends, Math.min(ends + extension, lastStep)) : due;
  return { opens: Math.max(begins, problem.opensAt ?? 0), due, closes };
}

export function isInTime(contest, who, problem, at) {
  const { opens, closes } = timesOf(contest, who, problem);
  return at >= opens && at < closes;
}

export function shareOf(contest, who, problem, at) {
  const { due } = timesOf(contest, who, problem);
  return at < due ? 1 : (contest.settings.late?.find((step) => at <= endOfStep(due, step))?.share ?? 0);
}

const isDoneForAll = (contest, problem) =>
  contest.now >= contest.settings.end &&
  contest.contestants
    .filter(({ startedAt }) => startedAt || !contest.settings.durationMinutes)
    .every((who) => contest.now >= timesOf(contest, who, problem).closes);

/** The contest's time and all extra time have passed. */
export const hasEnded = (contest) => isDoneForAll(contest, undefined);

/** So has every extension. */
export const isOver = (contest) =>
  hasEnded(contest) && contest.settings.problems.every((problem) => isDoneForAll(contest, problem));

export const isWithheld = ({ settings }, problem) => (problem.verdicts ?? settings.verdicts) === 'after-end';

export const countsOf = (contest, problem) =>
  contest.settings.counts ?? (isWithheld(contest, problem) ? 'last' : 'best');

/** A contestant's uploads for a problem that are ranked, oldest first. */
export const rankedUploads = (contest, who, problem) =>
  who.uploads.filter(
    ({ slug, at, wasInTime, isSetAside }) =>
      slug === problem.slug && wasInTime && !isSetAside && isInTime(contest, who, problem, at),
  );

export const passesAll = (uploads, problem) =>
  Object.keys(problem.tests).every((test) => uploads.some(({ outputs }) => outputs[test]?.verdict === 'accepted'));

export function mayOpen(contest, who, problem) {
  if (isOver(contest)) return true;
  if (contest.now < timesOf(contest, who, problem).opens) return false;
  const leaders = contest.settings.problems.filter(({ slug }) => problem.after?.includes(slug));
  return (
    rankedUploads(contest, who, problem).length > 0 ||
    leaders.every((leader) => passesAll(rankedUploads(contest, who, leader), leader))
  );
}

/** Whether a wait after a wrong answer is running, or the day's uploads are used up. */
export function isPaused(contest, who, problem) {
  const { wrongWaitSeconds: waits, submissionsPerDay, rule } = contest.settings;
  if (!isInTime(contest, who, problem, contest.now)) return false;
  const isKnown = contest.isReleased || !isWithheld(contest, problem);
  const isFree = ({ isRepeat, verdict }) => isRepeat || (isKnown && verdict === 'presentation-error');
  const isWrong = ({ verdict }) => verdict === 'wrong-answer' || (verdict === 'partial' && /icpc|stars/.test(rule));
  const having = (test) =>
    rankedUploads(contest, who, problem).filter(({ outputs }) => Object.values(outputs).some(test));
  const today = having((output) => !isFree(output)).filter(({ at }) => dayOf(at) === dayOf(contest.now));
  const wrong = having((output) => isKnown && !isFree(output) && isWrong(output));
  const wait = waits?.[Math.min(wrong.length, waits.length) - 1] ?? 0;
  return today.length >= (submissionsPerDay ?? Infinity) || contest.now < (wrong.at(-1)?.at ?? 0) + 1000 * wait;
}

export const takesUploads = (contest, who, problem) =>
  mayOpen(contest, who, problem) &&
  (isInTime(contest, who, problem, contest.now) ||
    (contest.isPracticeAllowed && hasEnded(contest) && isDoneForAll(contest, problem)));

export function seesScoreboard(contest, viewer) {
  const { scoreboard, durationMinutes } = contest.settings;
  if (viewer === 'staff') return true;
  if (scoreboard === 'staff' || (scoreboard === 'contestants' && viewer === 'visitor')) return false;
  return !durationMinutes || isOver(contest);
}

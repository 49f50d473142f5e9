// The manual's rules of what counts, what it earns and who ranks where. The model shares no code with the server.

import { countsOf, isWithheld, MINUTE, passesAll, rankedUploads, shareOf, timesOf } from './schedule.ts';

const MILLIONTH = 1e-6;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const isValid = (output) => output?.verdict === 'accepted' || output?.verdict === 'partial';
const minuteOf = (ms) => Math.floor(ms / MINUTE);
const testsOf = (problem) => Object.keys(problem.tests);

/** Negative where the first list of criteria is the better. More of each is better. */
const compare = (first, second) =>
  first.map((one, index) => second[index] - one).find((gap) => Math.abs(gap) > MILLIONTH / 2) ?? 0;
const bestOf = (items, criteria) => items.toSorted((a, b) => compare(criteria(a), criteria(b)));

/** More valid outputs first where values are minimised or rank by themselves, and then the better sum. */
const byValues = ({ settings }, { objective }, values) =>
  objective === 'min' ? [values.length, -sum(values)] : [settings.rule === 'value' ? values.length : 0, sum(values)];

function inProportion(full, objective, value, best) {
  if (objective === 'min' ? value <= best : value >= best) return full;
  if (value <= 0 || best <= 0) return 0;
  return Math.max(0, Math.min(full - MILLIONTH, objective === 'min' ? (full * best) / value : (full * value) / best));
}

export const isAgainstBest = ({ settings }, problem) =>
  settings.rule === 'relative' ||
  (settings.rule === 'points' &&
    problem.objective === 'min' &&
    Object.values(problem.tests).some(({ target }) => target === undefined));

/** What a valid output earns, where `best` is the best value for its test case. */
export function pointsOf({ settings }, problem, test, { value, share }, best) {
  const { objective = 'max', weight, tests } = problem;
  if (settings.rule === 'relative') return inProportion(100 * weight, objective, value, best);
  if (settings.rule === 'value') return 0;
  if (objective === 'max') return share * weight * Math.max(0, value);
  return inProportion(share * weight * 100, 'min', value, tests[test].target ?? best);
}

/** The ranked uploads whose results `viewer` may know, and whether there are others. */
function knownUploads(contest, who, problem, viewer) {
  const seesAll = viewer === 'staff' || contest.isReleased;
  const hiddenFrom = isWithheld(contest, problem) ? 0 : viewer === 'owner' ? null : contest.settings.freeze;
  const all = rankedUploads(contest, who, problem);
  const known = all.filter(({ at }) => seesAll || at < (hiddenFrom ?? Infinity));
  const uploads = known.map(({ at, outputs, isChosen }) => {
    const share = shareOf(contest, who, problem, at);
    const sentAt = at - timesOf(contest, who, problem).opens;
    const shown = (output) => ({
      ...output,
      sentAt,
      share,
      final: (seesAll ? output.final : undefined) ?? output.value,
    });
    return {
      at: sentAt,
      share,
      isChosen: seesAll && isChosen,
      outputs: Object.fromEntries(Object.entries(outputs).map(([test, output]) => [test, shown(output)])),
    };
  });
  return {
    uploads,
    seesAll,
    isPending: all.slice(known.length).some(({ at }) => shareOf(contest, who, problem, at) > 0),
  };
}

const outputsWhere = (upload, keeps) => ({
  ...upload,
  outputs: Object.fromEntries(Object.entries(upload.outputs).filter(([test, output]) => keeps(output, test))),
});

/** Without verdicts to go by, only the last output counts. Under `chosen`, only one submission does. */
function countedUploads(contest, problem, uploads, seesAll) {
  const counts = countsOf(contest, problem);
  if (counts === 'chosen') {
    const valuesOf = (upload, which) =>
      Object.values(upload.outputs).flatMap((one) => (isValid(one) ? one[which] : []));
    const ranked = (some, which) =>
      bestOf(
        some.filter((upload) => valuesOf(upload, which).length > 0),
        (upload) => byValues(contest, problem, valuesOf(upload, which)),
      );
    const marked = uploads.filter(({ isChosen }) => isChosen);
    const finalists = marked.length > 0 ? marked : ranked(uploads, 'value').slice(0, seesAll ? 2 : 1);
    return ranked(
      uploads.filter((upload) => finalists.includes(upload)),
      'final',
    ).slice(0, 1);
  }
  if (counts !== 'last' || !isWithheld(contest, problem)) return uploads;
  if (contest.settings.wholeSubmissions) return uploads.slice(-1);
  return uploads.map((upload) =>
    outputsWhere(upload, (_, test) => upload === uploads.findLast(({ outputs }) => outputs[test])),
  );
}

/** By test case, the output that stands after these uploads. `worth` orders one contestant's own outputs. */
function standingAfter(contest, problem, uploads, worth) {
  const counts = countsOf(contest, problem);
  const isWhole = contest.settings.wholeSubmissions;
  const mustBeValid = isWhole && counts === 'last' && !isWithheld(contest, problem);
  const candidates = uploads
    .filter(({ share, outputs }) => share > 0 && (!mustBeValid || Object.values(outputs).every(isValid)))
    .map((upload) => outputsWhere(upload, isValid).outputs)
    .filter((outputs) => Object.keys(outputs).length > 0);
  const criteria = (outputs) => [
    sum(Object.entries(outputs).map(([test, output]) => worth(test, output))),
    ...byValues(
      contest,
      problem,
      Object.values(outputs).map(({ value }) => value),
    ),
  ];
  const pick = (some) => (counts === 'best' ? bestOf(some, criteria)[0] : some.at(-1));
  if (isWhole) return pick(candidates) ?? {};
  const each = testsOf(problem).map((test) =>
    pick(candidates.flatMap((one) => (one[test] ? { [test]: one[test] } : []))),
  );
  return Object.assign({}, ...each);
}

/** The wrong tries among these uploads: those of the test case that has the most, until it is passed. */
function wrongTries(uploads, problem) {
  const triesAt = (test) => {
    const outputs = uploads.flatMap(({ outputs }) => outputs[test] ?? []);
    const passed = outputs.findIndex(({ verdict }) => verdict === 'accepted');
    const wrong = outputs
      .slice(0, passed === -1 ? undefined : passed)
      .filter(({ verdict, isRepeat }) => !isRepeat && /wrong-answer|partial/.test(verdict));
    return new Set(wrong.map(({ text }) => text)).size;
  };
  return Math.max(...testsOf(problem).map(triesAt));
}

const withFinalValues = (standing) =>
  Object.fromEntries(Object.entries(standing).map(([test, output]) => [test, { ...output, value: output.final }]));

/** When the contestant's own result last got better, and how many wrong tries came before that. */
function lastGain(contest, problem, counted, standingAt, ownBest) {
  const isRelative = contest.settings.rule === 'relative';
  const isField = isAgainstBest(contest, problem);
  const scoreAfter = (count) => {
    const standing = Object.entries(isField ? standingAt(count) : withFinalValues(standingAt(count)));
    if (isRelative)
      return standing
        .map(([test, { value }]) => `${test} ${value}`)
        .sort()
        .join();
    return sum(standing.map(([test, output]) => pointsOf(contest, problem, test, output, ownBest(test))));
  };
  const changes = (index) =>
    isRelative
      ? scoreAfter(index + 1) !== scoreAfter(index)
      : Math.abs(scoreAfter(index + 1) - scoreAfter(index)) > 1e-7;
  const gained = counted.findLast(
    (_, index) => changes(index) && (isRelative || scoreAfter(index + 1) > scoreAfter(index)),
  );
  const changedAt = counted.filter((_, index) => changes(index)).map(({ at }) => at);
  const isWrongTry = ({ at }, index) =>
    at < gained?.at &&
    !changedAt.includes(at) &&
    wrongTries(counted.slice(0, index + 1), problem) > wrongTries(counted.slice(0, index), problem);
  const history = counted.map(({ at }, index) => ({ at, score: scoreAfter(index + 1) }));
  return { history, gainedAt: gained?.at ?? 0, wrongTries: counted.filter(isWrongTry).length };
}

/** One contestant on one problem, as far as that does not depend on the others. */
export function resultOf(contest, who, problem, viewer) {
  const { rule, wholeSubmissions } = contest.settings;
  const { uploads, seesAll, isPending } = knownUploads(contest, who, problem, viewer);
  const counted = countedUploads(contest, problem, uploads, seesAll);
  const solving = counted.findIndex((_, index) => passesAll(counted.slice(0, index + 1), problem));
  const solvedAt = counted[solving]?.at ?? null;
  const isEverPassed = (test) => counted.some(({ outputs }) => outputs[test]?.verdict === 'accepted');
  if (rule === 'icpc' || rule === 'stars')
    return {
      solvedAt,
      isPending: isPending && solvedAt === null,
      passed: testsOf(problem).filter(isEverPassed),
      gainedAt: solvedAt ?? 0,
      wrongTries: wrongTries(counted.slice(0, Math.max(0, solving)), problem),
    };
  const ownValues = (test) => counted.flatMap(({ outputs }) => (isValid(outputs[test]) ? outputs[test].value : []));
  const ownBest = (test) => Math.min(...ownValues(test).filter(Boolean), 1e9) / (ownValues(test).includes(0) ? 2 : 1);
  const worth = (test, output) => (rule === 'relative' ? 0 : pointsOf(contest, problem, test, output, ownBest(test)));
  const standingAt = (count) => standingAfter(contest, problem, counted.slice(0, count), worth);
  const standing = withFinalValues(standingAt(counted.length));
  const mayLose = countsOf(contest, problem) !== 'best' || wholeSubmissions;
  const passed = testsOf(problem).filter((test) =>
    mayLose ? standing[test]?.verdict === 'accepted' : isEverPassed(test),
  );
  return {
    solvedAt: passed.length === testsOf(problem).length ? solvedAt : null,
    isPending,
    passed,
    standing,
    ...lastGain(contest, problem, counted, standingAt, ownBest),
  };
}

/** The best of a test case's target and of these results' values. */
export function bestValue(problem, test, results) {
  const values = [
    problem.tests[test].target ?? [],
    results.flatMap(({ standing }) => standing[test]?.value ?? []),
  ].flat();
  return values.length === 0 ? null : (problem.objective === 'min' ? Math.min : Math.max)(...values);
}

export const fieldOf = (contest, problem, viewer) =>
  contest.contestants.filter(({ isHidden }) => !isHidden).map((who) => resultOf(contest, who, problem, viewer));

function earned(contest, problem, result, field) {
  const { rule } = contest.settings;
  if (rule === 'icpc') return Number(result.solvedAt !== null);
  const isSooner = ({ solvedAt }) => solvedAt !== null && solvedAt < result.solvedAt;
  if (rule === 'stars')
    return result.solvedAt === null ? 0 : problem.weight * (field.length - field.filter(isSooner).length);
  return sum(
    Object.entries(result.standing).map(([test, output]) =>
      pointsOf(contest, problem, test, output, bestValue(problem, test, [...field, result])),
    ),
  );
}

/** With its points and penalty. A contestant's own result is laid over the public field. */
export function cellOf(contest, who, problem, viewer) {
  const { rule, tieBreak, penaltyMinutes, freeze } = contest.settings;
  const result = resultOf(contest, who, problem, viewer);
  if (rule === 'value') {
    const standing = Object.values(result.standing);
    const value = standing.length > 0 ? sum(standing.map(({ value }) => value)) : null;
    return {
      ...result,
      score: value,
      gainedAt: Math.max(0, ...standing.map(({ sentAt }) => sentAt)),
      minute: 0,
      penalty: 0,
    };
  }
  const score = earned(contest, problem, result, fieldOf(contest, problem, viewer === 'owner' ? 'public' : viewer));
  const hiddenFrom = isWithheld(contest, problem) ? 0 : (freeze ?? Infinity);
  const adjustments = who.adjustments.filter(
    ({ slug, at }) => slug === problem.slug && (viewer !== 'public' || contest.isReleased || at < hiddenFrom),
  );
  const adjusted = (amount, what) => Math.max(0, amount + sum(adjustments.map((one) => one[what] ?? 0)));
  // Where points depend on the others, all that is known is when the contestant's own result last got better.
  const history =
    isAgainstBest(contest, problem) || !result.history ? [{ at: result.gainedAt, score }] : result.history;
  const shown = history.map((then) => (rule === 'icpc' ? then.score : adjusted(then.score, 'points')));
  const gain = history.findLast(
    (_, index) => shown[index] > (shown[index - 1] ?? (rule === 'points' ? adjusted(0, 'points') : 0)) + 1e-7,
  );
  const isTimed = score > 0 && (rule === 'icpc' || (rule === 'points' && tieBreak !== 'last-gain'));
  const [minute, forTries] = isTimed ? [minuteOf(result.gainedAt), result.wrongTries * penaltyMinutes] : [0, 0];
  return {
    ...result,
    score: rule === 'icpc' ? score : adjusted(score, 'points'),
    gainedAt: gain?.at ?? 0,
    minute,
    penalty: rule === 'icpc' && isTimed ? adjusted(minute + forTries, 'minutes') : minute + forTries,
  };
}

function rowOf(contest, who, viewer) {
  const { rule, tieBreak, problems } = contest.settings;
  const cells = problems.map((problem) => cellOf(contest, who, problem, viewer));
  const total = (of) => sum(cells.map(of));
  const score = rule === 'value' ? cells[0].score : total((cell) => cell.score);
  const solved = total(({ solvedAt }) => Number(solvedAt !== null));
  const minutes = cells.map(({ minute }) => minute);
  const penalty = total((cell) => cell.penalty) - (tieBreak === 'last-time' ? sum(minutes) - Math.max(...minutes) : 0);
  const gainedAt = Math.max(...cells.map((cell) => cell.gainedAt));
  const values = problems.map((problem, index) => {
    const isOrdered = problem.weight > 0 && (problem.objective === 'min' || (problem.objective && rule !== 'points'));
    const valid = isOrdered ? Object.values(cells[index].standing ?? {}).map(({ value }) => value) : [];
    return [valid.length, problem.objective === 'min' ? -sum(valid) : sum(valid)];
  });
  const byValue = [sum(values.map(([valid]) => valid)), sum(values.map(([, merit]) => merit))];
  const criteria = { icpc: [solved, -penalty, -minuteOf(gainedAt)], stars: [score], value: [...byValue, -gainedAt] }[
    rule
  ];
  return {
    name: who.name,
    score,
    solved,
    penalty,
    cells,
    criteria: criteria ?? [score, ...byValue, -penalty, -gainedAt],
  };
}

/** Those who tie share a rank. */
export function scoreboardOf(contest, viewer) {
  const rows = contest.contestants.filter(({ isHidden }) => !isHidden).map((who) => rowOf(contest, who, viewer));
  return rows.map((row) => ({
    ...row,
    rank: 1 + rows.filter((other) => compare(other.criteria, row.criteria) < 0).length,
  }));
}

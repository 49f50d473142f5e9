// Settings drawn at random. The judge may refuse them, but whatever it accepts must hold.

import { PROBLEMS } from './problems.ts';
import { DAY, HOUR, START } from './schedule.ts';

/** The same seed gives the same throws. */
export function diceFor(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return ((mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61))) >>> 8) / 2 ** 24;
  };
  return { chance: (odds) => next() < odds, pick: (choices) => choices[Math.floor(next() * choices.length)] };
}

const sometimes = (dice, odds, choices, otherwise = null) => (dice.chance(odds) ? dice.pick(choices) : otherwise);
const step = (minutes, share) => ({ minutes, share });
const POLICIES = [
  [step(60, 0.8), step(600, 0.5)],
  [step(1440, 0.8), step(2880, 0.5)],
  [step(1440, 0.5)],
  [step(90, 0)],
];

const SETTINGS = {
  rule: (dice) => dice.pick(['points', 'points', 'points', 'points', 'relative', 'relative', 'icpc', 'stars', 'value']),
  counts: (dice) => sometimes(dice, 0.5, ['best', 'last', 'chosen']),
  wholeSubmissions: (dice) => dice.chance(0.25),
  verdicts: (dice) => sometimes(dice, 0.25, ['after-end'], 'immediate'),
  end: (dice) => START + dice.pick([2 * DAY, 4 * DAY, 5 * DAY]),
  freeze: (dice) => sometimes(dice, 0.25, [START + HOUR, START + DAY]),
  durationMinutes: (dice) => sometimes(dice, 0.2, [300, 2000]),
  late: (dice) => sometimes(dice, 0.5, POLICIES),
  tieBreak: (dice) => sometimes(dice, 0.3, ['time-sum', 'last-time'], 'last-gain'),
  penaltyMinutes: (dice) => dice.pick([0, 4, 20]),
  scoreboard: (dice) => sometimes(dice, 0.3, ['contestants', 'staff'], 'public'),
  wrongWaitSeconds: (dice) => sometimes(dice, 0.2, [[60], [60, 3600]]),
  submissionsPerDay: (dice) => sometimes(dice, 0.2, [1, 2]),
  editor: (dice) => dice.chance(0.3),
  hints: (dice) => dice.chance(0.3),
  editorials: (dice) => sometimes(dice, 0.3, ['once-solved'], 'with-answers'),
};

const STAGES = {
  weight: (dice) => sometimes(dice, 0.3, [0, 0.5, 3], 1),
  opensAt: (dice) => sometimes(dice, 0.15, [START + HOUR, START + 6 * HOUR]),
  dueAt: (dice) => sometimes(dice, 0.5, [START + 7 * HOUR, START + DAY, START + 2 * DAY]),
  verdicts: (dice) => sometimes(dice, 0.1, ['immediate', 'after-end']),
};

const drawn = (dice, table) => Object.fromEntries(Object.entries(table).map(([name, draw]) => [name, draw(dice)]));

/** A checker's process takes longer than a whole round of checks, so its problems are set less often. */
const SLUGS = Object.keys(PROBLEMS).flatMap((slug) => (PROBLEMS[slug].fields.checker ? [slug] : [slug, slug]));

export function drawSettings(dice) {
  const slugs = [...new Set([dice.pick(SLUGS), dice.pick(SLUGS), ...(dice.chance(0.2) ? [dice.pick(SLUGS)] : [])])];
  const problems = slugs.map((slug, index) => ({
    ...PROBLEMS[slug],
    slug,
    ...drawn(dice, STAGES),
    after: index > 0 && dice.chance(0.3) ? [slugs[index - 1]] : [],
  }));
  const settings = { start: START, teamSize: 2, problems, ...drawn(dice, SETTINGS) };
  // The value rule would otherwise nearly always be refused.
  return settings.rule === 'value' ? { ...settings, problems: problems.slice(0, 1), late: null } : settings;
}

/** With one setting drawn again, of the contest or of one of its problems. */
export function changedSettings(dice, settings) {
  const name = dice.pick(Object.keys(SETTINGS));
  const stage = dice.pick([...Object.keys(STAGES), 'dueAt']);
  if (dice.chance(0.6)) return { ...settings, [name]: SETTINGS[name](dice) };
  const changed = dice.pick(settings.problems);
  const problems = settings.problems.map((one) => (one === changed ? { ...one, [stage]: STAGES[stage](dice) } : one));
  return { ...settings, problems };
}

const iso = (at) => at && new Date(at).toISOString();

export const asSentToApi = ({ start, end, freeze, problems, ...plain }) => ({
  ...plain,
  ...{ start: iso(start), end: iso(end), freeze: iso(freeze) },
  problems: problems.map(({ slug, weight, opensAt, dueAt, verdicts, after }) => ({
    ...{ slug, weight, verdicts, after },
    ...{ opensAt: iso(opensAt), dueAt: iso(dueAt) },
  })),
});

import * as said from '../../../common/words/quantities.ts';
import { joined, listed, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { hasOnlyPublicRows } from '../../domain/contests/public-rows.ts';
import { type Group, measureNameOf, objectiveOf } from '../../domain/problems/model.ts';
import { isPlainSum } from '../../domain/standings/grouped-score.ts';
import { hides, maskFor } from '../../domain/standings/mask.ts';
import { countsInWords } from '../../domain/standings/rule-notes.ts';
import { testSetFacts } from '../../domain/standings/test-set-facts.ts';
import type { ProblemState } from './problem-state.ts';

export interface ProgressView {
  /** The sentences before the tally. */
  aims: Text[];
  /** Such as "2 of 5 accepted." */
  tally: Text;
  /** The sentences after the tally. */
  remarks: Text[];
  /** How each test group scores, unless it is a plain sum. */
  groups: Text[];
  subtotals: Text[];
  /** What the latest upload did to the contestant's points. */
  gain: { isGood: boolean; words: Text } | null;
}

const AGGREGATION_WORDS: Record<Group['aggregation'], Text> = {
  sum: say('the sum of its parts'),
  avg: say('the average of its parts'),
  min: say('the least of its parts'),
  max: say('the best of its parts'),
  product: say('its points times each part’s share'),
  'pass-fail': say('its points once, and only if all of it is accepted'),
};

const present = (sentences: (Text | false)[]): Text[] => sentences.filter((one): one is Text => Boolean(one));

function objectiveInWords(app: App, { opened, rule }: ProblemState): Text {
  const { rules } = opened.revision;
  const objective = objectiveOf(rules);
  if (!objective) return '';
  const measure = measureNameOf(rules);
  const isMisranked = rule.warnings(testSetFacts(app, opened.problem, opened.contest)).length > 0;
  return joined([
    measure && say('Predictions are measured by {measure}.', { measure: said.measure(measure) }),
    objective === 'min' ? say('A lower value is better.') : say('A higher value is better.'),
    isMisranked && say('But this contest does not rank it so. Ask the organiser.'),
  ]);
}

function goalInWords(app: App, { opened, rule, counts, sendsTogether, hasField }: ProblemState): Text {
  return joined([
    countsInWords(app, opened.contest, opened.problem),
    sendsTogether &&
      counts === 'chosen' &&
      !hasOnlyPublicRows(app, opened.problem) &&
      say('A submission counts as a whole, so send all its outputs together.'),
    rule.words.goal,
    rule.acrossField &&
      hasField &&
      hides(maskFor(opened.contest, 'public'), app.clock()) &&
      say('The scoreboard is frozen, so your points go by others’ results from before that.'),
  ]);
}

function restrictionsInWords({ isWithheld, pace: { leftToday } }: ProblemState): Text {
  return joined([
    isWithheld && say('Verdicts are withheld until the results are released.'),
    leftToday &&
      say('You have {uploads, plural, one {# upload} other {# uploads}} left today.', { uploads: leftToday }),
  ]);
}

/** Samples are not counted. While verdicts are withheld, the tally tells only what was sent. */
export function tallyOf({ tests, isWithheld, isOpenEnded }: ProblemState): Text {
  const secret = tests.filter(({ kind }) => kind === 'secret');
  const tally = { done: secret.filter((test) => (isWithheld ? test.latest : test.solved)).length, all: secret.length };
  if (isWithheld) return say('{done, number} of {all, number} sent.', tally);
  return isOpenEnded
    ? say('{done, number} of {all, number} valid.', tally)
    : say('{done, number} of {all, number} accepted.', tally);
}

function remarksOn({ tests }: ProblemState): Text[] {
  const practised = tests.filter((test) => test.kind === 'secret' && test.isSolvedInPractice).length;
  return present([
    practised > 0 && say('{practised, number} more in unranked uploads.', { practised }),
    tests.some(({ kind }) => kind !== 'secret') && say('Samples are free to try.'),
    tests.some(({ personal }) => personal) &&
      say('Inputs marked “yours” are yours alone: nobody else’s output fits them.'),
  ]);
}

function groupInWords({ name, aggregation, requires }: Group): Text {
  const whole = name ? say('Group {group}', { group: name }) : say('The problem');
  const how = AGGREGATION_WORDS[aggregation];
  return requires.length > 0
    ? say('{whole} scores {how}, after all of {groups} is accepted.', { whole, how, groups: listed(requires) })
    : say('{whole} scores {how}.', { whole, how });
}

export function gainView({ own: { gain }, rule, showsBest, isOpenEnded }: ProblemState): ProgressView['gain'] {
  if (gain === null || !(showsBest || isOpenEnded)) return null;
  if (gain === 0) return { isGood: false, words: say('Your latest ranked upload changed no points.') };
  const change =
    gain > 0
      ? say('Your latest ranked upload gained {points}.', { points: said.earnedPoints(gain) })
      : say('Your latest ranked upload lost {points}.', { points: said.earnedPoints(-gain) });
  return { isGood: gain > 0, words: joined([change, rule.acrossField && say('That is against today’s best values.')]) };
}

export function progressView(app: App, state: ProblemState): ProgressView {
  const groups = state.rule.combinesGroups ? state.opened.revision.rules.groups : [];
  return {
    aims: present([objectiveInWords(app, state), goalInWords(app, state), restrictionsInWords(state)]),
    tally: tallyOf(state),
    remarks: remarksOn(state),
    groups: groups.filter((group) => !isPlainSum(group)).map(groupInWords),
    subtotals: [...state.own.subtotals]
      .filter(([group]) => group)
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
      .map(([group, score]) => say('Group {group}: {points}', { group, points: said.earnedPoints(score) })),
    gain: gainView(state),
  };
}

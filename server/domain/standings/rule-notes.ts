// What a contest's rule has to say to its organiser and its contestants.

import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { type Contest, type ContestProblem, countsOf, problemsOf, verdictsOf } from '../contests/contests.ts';
import { ruleOf } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';
import { MAX_CHOSEN } from './what-counts.ts';

export function rankingWarnings(app: App, contest: Contest): string[] {
  const rule = ruleOf(contest);
  return problemsOf(app, contest).flatMap((problem) =>
    rule.warnings(testSetFacts(app, problem, contest)).map((warning) => `${problem.title}: ${warning}`),
  );
}

const CHOOSING = say(
  'Choose up to {most} submissions for each problem: the better final value counts. If you choose none, your best {most} are taken.',
  { most: MAX_CHOSEN },
);

const WHAT_COUNTS = {
  best: {
    each: say('Your best output for each secret test case counts.'),
    whole: say('Your best submission counts as a whole, so send all its outputs together.'),
  },
  last: {
    each: say('Your last valid output for each secret test case counts.'),
    whole: say('Your last valid submission counts as a whole, so send all its outputs together.'),
  },
  blind: {
    each: say('Your last output for each secret test case counts, right or wrong.'),
    whole: say('Your last submission counts as a whole, right or wrong, so send all its outputs together.'),
  },
};

/** What counts, for contestants to read. Empty where there is nothing to say. */
export function countsInWords(contest: Contest, problem?: ContestProblem): Text {
  const counts = countsOf(contest, problem);
  const isBlind = verdictsOf(contest, problem) === 'after-end' && counts === 'last';
  if (!ruleOf(contest).scoresTestCases && !isBlind) return '';
  if (counts === 'chosen') return joined([CHOOSING, say('To choose a submission, open it.')]);
  return WHAT_COUNTS[isBlind ? 'blind' : counts][contest.wholeSubmissions ? 'whole' : 'each'];
}

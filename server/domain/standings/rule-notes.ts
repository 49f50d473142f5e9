// What a contest's rule has to say to its organiser and its contestants.

import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { type Contest, type ContestProblem, countsOf, problemsOf, verdictsOf } from '../contests/contests.ts';
import { hasOnlyPublicRows } from '../contests/public-rows.ts';
import { ruleOf } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';
import { MAX_CHOSEN } from './what-counts.ts';

const NOTHING_TO_CHOOSE_BY =
  'its answer has no private rows, so contestants choose nothing, and their best public value is final. For a final value, mark some rows Private in a column called Usage.';

export function rankingWarnings(app: App, contest: Contest): string[] {
  const rule = ruleOf(contest);
  return problemsOf(app, contest).flatMap((problem) =>
    [
      ...rule.warnings(testSetFacts(app, problem, contest)),
      ...(contest.counts === 'chosen' && hasOnlyPublicRows(app, problem) ? [NOTHING_TO_CHOOSE_BY] : []),
    ].map((warning) => `${problem.title}: ${warning}`),
  );
}

const CHOOSING = joined([
  say(
    'Choose up to {most} submissions for each problem: the better final value counts. If you choose none, your best {most} are taken.',
    { most: MAX_CHOSEN },
  ),
  say('To choose a submission, open it.'),
]);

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
export function countsInWords(app: App, contest: Contest, problem?: ContestProblem): Text {
  const counts = countsOf(contest, problem);
  const isBlind = verdictsOf(contest, problem) === 'after-end' && counts === 'last';
  if (!ruleOf(contest).scoresTestCases && !isBlind) return '';
  if (counts === 'chosen') return problem && hasOnlyPublicRows(app, problem) ? WHAT_COUNTS.best.whole : CHOOSING;
  return WHAT_COUNTS[isBlind ? 'blind' : counts][contest.wholeSubmissions ? 'whole' : 'each'];
}

// What a contest's rule asks of its other settings.

import type { App } from '../../base/app.ts';
import type { ContestChanges } from '../contests/change-contest.ts';
import { changeContest, fieldsOf } from '../contests/change-contest.ts';
import type { ContestFields } from '../contests/contest-fields.ts';
import type { Contest } from '../contests/contests.ts';
import { problemsOf } from '../contests/contests.ts';
import { createContest } from '../contests/save-contest.ts';
import { contestWarnings } from '../contests/warnings.ts';
import { ruleOf } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

export function refuseMisfit(fields: ContestFields): void {
  const refusal = ruleOf(fields).refusal?.(fields);
  if (refusal) throw refusal;
}

export function createRankedContest(app: App, fields: ContestFields): Contest {
  refuseMisfit(fields);
  const { outputsPerTestCase = ruleOf(fields).defaultCap } = fields;
  return createContest(app, { ...fields, outputsPerTestCase });
}

export function changeRankedContest(app: App, contest: Contest, changes: ContestChanges): Contest {
  return app.db.transaction(() => {
    const changed = changeContest(app, contest, changes);
    refuseMisfit(fieldsOf(app, changed));
    return changed;
  });
}

export const allWarnings = (app: App, contest: Contest): string[] => [
  ...contestWarnings(app, contest),
  ...rankingWarnings(app, contest),
];

export function rankingWarnings(app: App, contest: Contest): string[] {
  const rule = ruleOf(contest);
  return problemsOf(app, contest).flatMap((problem) =>
    rule.warnings(testSetFacts(app, problem, contest)).map((warning) => `${problem.title}: ${warning}`),
  );
}

/** What counts, for contestants to read. Empty under a rule that counts only whole problems. */
export function countsInWords(contest: Contest): string {
  if (!ruleOf(contest).scoresTestCases) return '';
  const which = contest.counts === 'last' ? 'last valid' : 'best';
  return contest.wholeSubmissions
    ? `Your ${which} submission counts as a whole, so send all its outputs together.`
    : `Your ${which} output for each secret test case counts.`;
}

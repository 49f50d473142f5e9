import { perObject } from '../../../common/maps.ts';
import type { App } from '../../base/app.ts';
import type { ContestFields } from '../contests/contest-fields.ts';
import { type Contest, problemsOf } from '../contests/contests.ts';
import type { TestSetFacts } from './history.ts';
import { icpc, PENALTY_MINUTES } from './icpc.ts';
import { points } from './points.ts';
import { relative } from './relative.ts';
import type { Rule, Tuning } from './rule.ts';
import { stars } from './stars.ts';
import { testSetFacts } from './test-set-facts.ts';
import { value } from './value.ts';

/** The rules, by the name that a contest stores. */
export const RULES: Record<string, Rule> = { icpc, points, relative, stars, value };

/** Settings that are left out are the defaults. */
export const ruleOf = perObject((contest: Pick<ContestFields, 'rule' | keyof Tuning>): Rule => {
  const { rule, penaltyMinutes = PENALTY_MINUTES, tieBreak = 'last-gain' } = contest;
  const found = RULES[rule];
  if (!found) throw new Error(`There is no rule called ${rule}.`);
  return found.tunedTo?.({ penaltyMinutes, tieBreak }) ?? found;
});

/** Whether points depend on the field, and how they are worded, follows from the problems as well as the settings. */
export function ruleFor(contest: Parameters<typeof ruleOf>[0], problems: TestSetFacts[]): Rule {
  const rule = ruleOf(contest);
  return rule.suitedTo?.(rule, problems) ?? rule;
}

/** The rule for a whole contest, or for some of its problems. */
export const rulePlayed = (app: App, contest: Contest, problems = problemsOf(app, contest)): Rule =>
  ruleFor(
    contest,
    problems.map((problem) => testSetFacts(app, problem, contest)),
  );

/** How many outputs a contestant may send for each secret test case of a problem. Null for no cap. */
export function outputCap(contest: Contest, { isOpenEnded }: Pick<TestSetFacts, 'isOpenEnded'>): number | null {
  const { capsOutputs, defaultCap } = ruleOf(contest);
  if (!capsOutputs) return null;
  if (contest.outputsPerTestCase !== 'default') return contest.outputsPerTestCase;
  return isOpenEnded ? null : defaultCap;
}

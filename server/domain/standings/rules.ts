import type { ContestFields } from '../contests/contest-fields.ts';
import { icpc, PENALTY_MINUTES } from './icpc.ts';
import { points } from './points.ts';
import { relative } from './relative.ts';
import type { Rule, Tuning } from './rule.ts';
import { stars } from './stars.ts';

/** By the name that a contest stores. */
export const RULES: Record<string, Rule> = { icpc, points, relative, stars };

const tuned = new WeakMap<object, Rule>();

/** Settings that are left out are the defaults. */
export function ruleOf(contest: Pick<ContestFields, 'rule' | keyof Tuning>): Rule {
  const known = tuned.get(contest);
  if (known) return known;
  const { rule, penaltyMinutes = PENALTY_MINUTES, tieBreak = 'last-gain' } = contest;
  const found = RULES[rule];
  if (!found) throw new Error(`There is no rule called ${rule}.`);
  const own = found.tunedTo?.({ penaltyMinutes, tieBreak }) ?? found;
  tuned.set(contest, own);
  return own;
}

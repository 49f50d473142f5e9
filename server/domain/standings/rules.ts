import type { Contest } from '../contests/contests.ts';
import { icpc } from './icpc.ts';
import { points } from './points.ts';
import type { Rule } from './rule.ts';

/** By the name that a contest stores. */
export const RULES: Record<string, Rule> = { icpc, points };

export function ruleOf({ rule }: Contest): Rule {
  const found = RULES[rule];
  if (!found) throw new Error(`There is no rule called ${rule}.`);
  return found;
}

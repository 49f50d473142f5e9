import type { Contest } from '../contests/contests.ts';
import { icpc } from './icpc.ts';
import { points } from './points.ts';
import { relative } from './relative.ts';
import type { Rule } from './rule.ts';

/** By the name that a contest stores. */
export const RULES: Record<string, Rule> = { icpc, points, relative };

export function ruleOf({ rule }: Pick<Contest, 'rule'>): Rule {
  const found = RULES[rule];
  if (!found) throw new Error(`There is no rule called ${rule}.`);
  return found;
}

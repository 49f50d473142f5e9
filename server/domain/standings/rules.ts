import type { Contest } from '../contests/contests.ts';
import { icpc } from './icpc.ts';
import { points } from './points.ts';
import type { Rule } from './rule.ts';

export const RULES: Record<Contest['rule'], Rule> = { icpc, points };

import { minuteOf } from '../standings/icpc.ts';
import type { Rule } from '../standings/rule.ts';

/** The rule's order, but with last gains in the same minute tied, as the ICPC's tools cannot tell those apart. */
export const inWholeMinutes =
  (rule: Rule): Rule['compare'] =>
  (a, b) =>
    a.score === b.score && a.lastGainAt !== b.lastGainAt && minuteOf(a.lastGainAt) === minuteOf(b.lastGainAt)
      ? rule.compare(a, { ...b, lastGainAt: a.lastGainAt })
      : rule.compare(a, b);

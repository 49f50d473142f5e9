// Rules that version 0.3 corrected. Each can be undone, only so that a changed result can be traced to its cause.

import type { TestSetFacts } from './history.ts';
import { adjusted, type Cell, type Rule } from './rule.ts';

export const CORRECTIONS = {
  'against-best':
    'A minimised test case with no target is now scored against the best value. It used to earn its value, so a worse output earned more.',
  'value-order': 'Equal points are now ordered by value.',
  'late-days': 'Days of a late policy are now days on the contest’s wall clock. They used to be 24 hours each.',
  'after-last-step': 'An upload after the last late step now solves its problem, though it still earns nothing.',
  'settled-marks':
    'A test case that is required of everybody now counts until the last due time, late step or extension.',
  'adjusted-time': 'An adjustment of points no longer changes a penalty that goes by the last time.',
  'staff-trials': 'The trials of former staff are no longer in the gradebook.',
  'running-extension': 'The results were released while an extension was running, and are hidden again until it ends.',
};

export type Correction = keyof typeof CORRECTIONS;

/** A problem as the rules saw it without these corrections. */
export const factsWithout = (undone: Correction[], facts: TestSetFacts): TestSetFacts => ({
  ...facts,
  tests: undone.includes('against-best') ? facts.tests.map((test) => ({ ...test, pointsForBest: null })) : facts.tests,
  tiesBySumAlone: undone.includes('value-order'),
});

export const cellWithout = (undone: Correction[], cell: Cell | null): Cell | null =>
  cell && undone.includes('value-order') ? { ...cell, valueOrder: { validOutputs: 0, merit: 0 } } : cell;

/** Given corrections that together change a result, returns those that do so alone, or else all of them. */
export async function causesAmong(
  suspects: Correction[],
  changesAnything: (undone: Correction[]) => Promise<boolean> | boolean,
): Promise<Correction[]> {
  if (suspects.length === 1) return suspects;
  const causes: Correction[] = [];
  for (const suspect of suspects) if (await changesAnything([suspect])) causes.push(suspect);
  return causes.length > 0 ? causes : suspects;
}

export function ruleWithout(undone: Correction[], rule: Rule): Rule {
  const { penaltyOf } = rule;
  return penaltyOf && undone.includes('adjusted-time')
    ? { ...rule, penaltyOf: (cells) => penaltyOf(cells.map(adjusted)) }
    : rule;
}

import type { Criteria } from '../jobs.ts';

const CASES_TRIED = 3;

/** The smallest secret test cases, of those that a checker judges. */
export function bestForJunk<Case extends { kind: string; criteria: Criteria; inputSize: number }>(
  cases: Case[],
): Case[] {
  return cases
    .filter(({ criteria }) => criteria.checkers.length > 0)
    .sort((a, b) => Number(a.kind === 'sample') - Number(b.kind === 'sample') || a.inputSize - b.inputSize)
    .slice(0, CASES_TRIED);
}

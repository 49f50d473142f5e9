const CASES_TRIED = 3;

/** The smallest secret test cases, on which junk outputs are tried. */
export function bestForJunk<Case extends { kind: string; inputSize: number }>(cases: Case[]): Case[] {
  return cases
    .toSorted((a, b) => Number(a.kind === 'sample') - Number(b.kind === 'sample') || a.inputSize - b.inputSize)
    .slice(0, CASES_TRIED);
}

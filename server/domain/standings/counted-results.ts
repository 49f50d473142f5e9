// What counts: which of a contestant's results on a problem stand.

import { beats } from '../../../common/values.ts';
import { isValid } from '../../../common/verdict.ts';
import type { OutputRecord, SubmissionRecord, TestSetFacts } from './history.ts';
import type { Cell, Field, ValueOrder } from './rule.ts';

/** An output that is valid, and may stand. */
export interface Candidate {
  submissionId: number;
  value: number;
  score: number;
  accepted: boolean;
  /** The final value and score. Null if there are none, or they are not shown yet. */
  final: { value: number; score: number } | null;
}

/** The output that stands, by test case id. */
export type Chosen = Map<number, Candidate>;

/** What stands for each of `facts.tests`, in their order. A board holds many, so they are lists of numbers. */
export interface CountedResults {
  facts: TestSetFacts;
  /** NaN where nothing stands. */
  values: number[];
  scores: number[];
  submissionIds: number[];
}

/** Replaces public values with final ones. */
export function finalised(chosen: Chosen): Chosen {
  if (![...chosen.values()].some(({ final }) => final)) return chosen;
  return new Map([...chosen].map(([id, one]) => [id, { ...one, ...one.final }]));
}

export function countedResultsOf(chosen: Chosen, facts: TestSetFacts): CountedResults {
  const standing = facts.tests.map(({ id }) => chosen.get(id));
  return {
    facts,
    values: standing.map((one) => one?.value ?? Number.NaN),
    scores: standing.map((one) => one?.score ?? 0),
    submissionIds: standing.map((one) => one?.submissionId ?? 0),
  };
}

/** Leaving a test case out must not help, so the number of valid outputs comes before their sum. */
export function valueOrderOf({ facts, values }: CountedResults): ValueOrder {
  const valid = facts.weight > 0 ? values.filter((value) => !Number.isNaN(value)) : [];
  const sum = valid.reduce((total, value) => total + value, 0);
  return { validOutputs: valid.length, merit: facts.objective === 'min' ? -sum : sum };
}

export function candidatesIn(
  { id, outputs, share }: SubmissionRecord,
  facts: TestSetFacts,
  mayStand: (output: OutputRecord) => boolean,
): Chosen {
  // An upload after the last late step earns nothing, not even by completing a group or by breaking a tie.
  if (share === 0) return new Map();
  const valid = outputs.filter((output) => isValid(output.verdict) && mayStand(output));
  // Where submissions count as a whole, one that is known to be faulty replaces nothing.
  const mustBeValid = facts.wholeSubmissions && facts.counts === 'last' && !facts.isBlind;
  if (mustBeValid && !outputs.every(({ verdict }) => isValid(verdict))) return new Map();
  return new Map(
    valid.map(({ testCaseId, verdict, value, score, finalValue, finalScore }) => [
      testCaseId,
      {
        submissionId: id,
        value,
        score,
        accepted: verdict === 'accepted',
        final: typeof finalValue === 'number' ? { value: finalValue, score: finalScore } : null,
      },
    ]),
  );
}

/** What stands once a submission's valid outputs have come. A rejected one replaces nothing. */
export function chooseAfter(
  before: Chosen,
  fresh: Chosen,
  { counts, wholeSubmissions }: TestSetFacts,
  isBetter: (one: Candidate, other: Candidate) => boolean,
): Chosen {
  if (wholeSubmissions) return fresh;
  const chosen = new Map(before);
  for (const [id, candidate] of fresh) {
    const rival = before.get(id);
    if (!rival || counts === 'last' || isBetter(candidate, rival)) chosen.set(id, candidate);
  }
  return chosen;
}

export const fieldOf = (cells: Cell[], size = cells.length): Field => ({
  size,
  cells: () => cells,
  bestValues: (facts) => bestValues(facts, cells),
});

/** The best values after one cell has changed. Null if that cell has lost a best value, which needs a recount. */
export function bestAfter(
  best: number[],
  before: CountedResults | null | undefined,
  after: CountedResults | null | undefined,
): number[] | null {
  const objective = (after ?? before)?.facts.objective ?? 'max';
  const valueAt = (test: number): number => after?.values[test] ?? Number.NaN;
  if (best.some((value, test) => value === before?.values[test] && beats(objective, value, valueAt(test)))) return null;
  return best.map((value, test) => (beats(objective, valueAt(test), value) ? valueAt(test) : value));
}

/** For each of `facts.tests`: the best of its target and of what stands in these cells. NaN where there is neither. */
export function bestValues(facts: TestSetFacts, cells: Iterable<Cell | null | undefined>): number[] {
  const best = facts.tests.map(({ target }) => target ?? Number.NaN);
  for (const cell of cells) {
    const values = cell?.standing?.values ?? [];
    for (let test = 0; test < values.length; test++) {
      if (beats(facts.objective, values[test] as number, best[test] as number)) best[test] = values[test] as number;
    }
  }
  return best;
}

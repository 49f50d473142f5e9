import { isValid } from '../../../common/verdict.ts';
import {
  counts,
  inOrderSent,
  mayLoseTests,
  type OutputRecord,
  type SubmissionRecord,
  type TestSetFacts,
} from './history.ts';
import type { Cell } from './rule.ts';
import { foldTries } from './tries.ts';
import { whatCounts } from './what-counts.ts';

/** The outputs that give each test case its result, by test case id and then by submission id. */
export type CountedOutputs = Map<number, Map<number, OutputRecord>>;

/** Nothing carries over between timed attempts, so one of them decides. Outside attempts, that is all of the history. */
function inDecidingAttempt(history: SubmissionRecord[], facts: TestSetFacts, cell: Cell | null): SubmissionRecord[] {
  if (history.every(({ attempt }) => attempt === null)) return history;
  const decidingId =
    cell?.standing?.submissionIds.find(Boolean) ??
    foldTries(history, facts).find(({ kind }) => kind === 'solved')?.submissionId;
  const deciding = history.find(({ id }) => id === decidingId) ?? history.findLast(({ outputs }) => outputs.length > 0);
  return history.filter(({ attempt }) => attempt?.id === deciding?.attempt?.id);
}

/** What pages and statistics say of each test case, read from the same history and cell as the scoreboard, so that they agree. */
export function countedOutputs(history: SubmissionRecord[], facts: TestSetFacts, cell: Cell | null): CountedOutputs {
  const standingIds = new Map(facts.tests.map(({ id }, test) => [id, cell?.standing?.submissionIds[test]]));
  const mayBePassedOver = Boolean(cell?.standing) && (mayLoseTests(facts) || facts.isOpenEnded);
  const counted: CountedOutputs = new Map();
  for (const { id, share, outputs } of inDecidingAttempt(inOrderSent(whatCounts(history, facts)), facts, cell)) {
    for (const output of outputs) {
      const { testCaseId, verdict } = output;
      const isPassedOver = mayBePassedOver && isValid(verdict) && standingIds.get(testCaseId) !== id;
      // An output that came too late to earn anything replaces none, and is still accepted.
      if (!counts(facts, output) || (isPassedOver && (share > 0 || mayLoseTests(facts)))) continue;
      counted.set(testCaseId, (counted.get(testCaseId) ?? new Map()).set(id, output));
    }
  }
  return counted;
}

export const isTestSolved = (counted: CountedOutputs, testCaseId: number): boolean =>
  [...(counted.get(testCaseId)?.values() ?? [])].some(({ verdict }) => verdict === 'accepted');

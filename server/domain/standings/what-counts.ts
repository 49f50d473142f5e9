import { isValid } from '../../../common/verdict.ts';
import { inOrderSent, isUndecided, type OutputRecord, type SubmissionRecord, type TestSetFacts } from './history.ts';
// Which of a contestant's submissions a rule gets to see.

export const MAX_CHOSEN = 2;

/** With no verdict to go by, the last output for each test case stands, right or wrong, and those before it cost nothing. */
function lastSent(all: SubmissionRecord[], countsAsWhole: boolean): SubmissionRecord[] {
  // An input that was sent by mistake is not always refused at upload, as that could reveal the answer.
  const isInputSentByMistake = ({ isInput, verdict }: OutputRecord): boolean =>
    isInput === true && verdict !== null && !isValid(verdict);
  const history = all.map((sent) => ({
    ...sent,
    outputs: sent.outputs.filter((output) => !isInputSentByMistake(output)),
  }));
  const last = history.findLast(({ outputs }) => outputs.length > 0);
  if (!last) return history;
  const candidates = countsAsWhole ? [last] : history.filter(({ attempt }) => attempt?.id === last.attempt?.id);
  const latest = new Map(candidates.flatMap(({ outputs }) => outputs.map((output) => [output.testCaseId, output])));
  return candidates
    .map((sent) => ({ ...sent, outputs: sent.outputs.filter((output) => latest.get(output.testCaseId) === output) }))
    .filter(({ outputs }) => outputs.length > 0);
}

/** Sorts by the sum of values, best first. Where values are minimised or may be below 0, leaving a test case out must not help. */
function ranked(
  history: SubmissionRecord[],
  facts: TestSetFacts,
  measure: (output: OutputRecord) => number,
): SubmissionRecord[] {
  const measured = history.map((sent) => {
    const values = sent.outputs.filter((one) => isValid(one.verdict) && facts.secret.has(one.testCaseId)).map(measure);
    return { sent, valid: values.length, sum: values.reduce((sum, value) => sum + value, 0) };
  });
  const goesByCount = facts.objective === 'min' || facts.ranksByValue;
  return measured
    .filter(({ valid }) => valid > 0)
    .sort(
      (a, b) => (goesByCount ? b.valid - a.valid : 0) || (facts.objective === 'min' ? a.sum - b.sum : b.sum - a.sum),
    )
    .map(({ sent }) => sent);
}

/** Until final values are shown, marks are secret and the best public value stands. */
function chosenOne(history: SubmissionRecord[], facts: TestSetFacts): SubmissionRecord[] {
  const best = ranked(history, facts, ({ value }) => value).slice(0, history[0]?.isChosen === null ? 1 : MAX_CHOSEN);
  const marked = history.filter(({ isChosen }) => isChosen);
  const finalists = inOrderSent(marked.length > 0 ? marked : best);
  const [winner] = ranked(finalists, facts, ({ value, finalValue }) => finalValue ?? value);
  const undecided = (sent: SubmissionRecord): SubmissionRecord => ({
    ...sent,
    outputs: sent.outputs.filter(isUndecided),
  });
  return history.map((sent) => (sent === winner ? sent : undecided(sent))).filter(({ outputs }) => outputs.length > 0);
}

export function whatCounts(history: SubmissionRecord[], facts: TestSetFacts): SubmissionRecord[] {
  if (facts.counts === 'chosen') return chosenOne(inOrderSent(history), facts);
  return facts.isBlind && facts.counts === 'last' ? lastSent(inOrderSent(history), facts.wholeSubmissions) : history;
}

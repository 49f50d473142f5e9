import { VERDICTS } from '../../worker/verdict.ts';
import type { Judge } from '../judge.ts';
import type { TestKind } from '../problems/model.ts';
import { counts } from '../standings/history.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { outputsAtDesk, type ShownOutput } from '../submissions/shown-outputs.ts';
import type { Seat } from './access.ts';
import { hasOwnInput, inputFor } from './input-for.ts';
import { maySeeAnswer } from './inputs.ts';

/** One test case as one contestant stands on it. */
export interface TestRow {
  name: string;
  kind: TestKind;
  group: string;
  maxScore: number | null;
  /** Null while they have no input for it. */
  inputSize: number | null;
  personal: boolean;
  answerOpen: boolean;
  solved: boolean;
  best: ShownOutput | null;
  latest: ShownOutput | null;
  /** The input was edited after their latest output. */
  changed: boolean;
  /** How many more outputs will be judged; null where there is no cap. */
  remaining: number | null;
}

function isBetter(a: ShownOutput, b: ShownOutput): boolean {
  const order = ({ verdict }: ShownOutput): number => (verdict ? VERDICTS.indexOf(verdict) : VERDICTS.length);
  return (order(b) - order(a) || a.score - b.score) > 0;
}

export function testRows(judge: Judge, seat: Seat): TestRow[] {
  const { contest, revision, problem } = seat;
  const facts = testSetFacts(judge, problem, contest);
  const sent = outputsAtDesk(judge, seat);
  return revision.testSet.map((testCase) => {
    const ever = sent.get(testCase.testCaseId) ?? [];
    // Nothing carries over from one attempt to the next.
    const outputs =
      seat.timed && testCase.kind === 'secret'
        ? ever.filter(({ attemptId }) => attemptId === seat.timed?.latest?.id)
        : ever;
    const judged = outputs.filter((output) => output.verdict && counts(facts, output));
    const best = judged.reduce<ShownOutput | null>((so, next) => (!so || isBetter(next, so) ? next : so), null);
    const latest = outputs.at(-1) ?? null;
    const input = inputFor(judge, seat, testCase);
    const capped = contest.rule === 'points' && testCase.kind === 'secret';
    return {
      name: testCase.name,
      kind: testCase.kind,
      group: testCase.settings.group,
      maxScore: testCase.settings.maxScore,
      inputSize: input?.size ?? null,
      personal: hasOwnInput(judge, seat, testCase),
      answerOpen: maySeeAnswer(judge, seat, testCase),
      solved: best?.verdict === 'accepted',
      best,
      latest,
      changed: latest !== null && latest.inputHash !== input?.hash,
      remaining: capped
        ? Math.max(
            0,
            contest.outputsPerTestCase -
              ever.filter((output) => output.inputHash === input?.hash && usesAllowance(output)).length,
          )
        : null,
    };
  });
}

/** Only the contestant can see it, so it may depend on frozen verdicts. */
function usesAllowance({ repeated, verdict }: ShownOutput): boolean {
  return !repeated && verdict !== 'judge-error' && verdict !== 'presentation-error';
}

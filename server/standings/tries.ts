import { counts, inOrderSent, isUndecided, type Sent, type TestSetFacts } from './history.ts';

export interface Try {
  submissionId: number;
  /** Milliseconds since the contest's start. */
  at: number;
  kind: 'solved' | 'penalty' | 'neutral' | 'pending';
}

function requiredOf({ revisionId }: Sent, facts: TestSetFacts): number[] {
  const whenSent = facts.secretIn(revisionId);
  const stillThere = whenSent.filter((id) => facts.secret.has(id));
  // Replacing the whole test set neither takes a solve away nor gives one for nothing.
  return [...(stillThere.length > 0 ? stillThere : whenSent), ...facts.requiredOfAll.keys()];
}

/** What each of a contestant's submissions meant for one problem. */
export function foldTries(submissions: Sent[], facts: TestSetFacts): Try[] {
  const accepted = new Set<number>();
  const rejections = new Map<number, number>();
  let penalties = 0;
  let solved = false;

  const kindOf = (submission: Sent): Try['kind'] => {
    if (solved || submission.outputs.length === 0) return 'neutral';
    for (const output of submission.outputs) {
      if (output.verdict === 'accepted' && counts(facts, output)) accepted.add(output.testCaseId);
    }
    solved = requiredOf(submission, facts).every((id) => accepted.has(id));
    if (solved) return 'solved';
    if (submission.outputs.some(isUndecided)) return 'pending';

    // The count is that of the worst test case, so three wrong files cost the same together as one by one.
    const before = penalties;
    for (const { testCaseId, verdict, repeated } of submission.outputs) {
      const rejected = verdict === 'wrong-answer' || verdict === 'partial';
      if (!rejected || repeated || accepted.has(testCaseId) || !facts.secret.has(testCaseId)) continue;
      const count = (rejections.get(testCaseId) ?? 0) + 1;
      rejections.set(testCaseId, count);
      penalties = Math.max(penalties, count);
    }
    return penalties > before ? 'penalty' : 'neutral';
  };

  return inOrderSent(submissions).map((sent) => ({ submissionId: sent.id, at: sent.at, kind: kindOf(sent) }));
}

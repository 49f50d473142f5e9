import { getOrInsert } from '../../../common/maps.ts';
import { counts, inOrderSent, isUndecided, type SubmissionRecord, type TestSetFacts } from './history.ts';

export interface Try {
  submissionId: number;
  /** Milliseconds since the window opened. */
  at: number;
  kind: 'solved' | 'penalty' | 'neutral' | 'pending';
}

/** The test cases that a submission needs for a solve. */
type RequiredOf = (sent: SubmissionRecord) => ReadonlySet<number>;

/** A long history asks many times about few revisions, so each is worked out once. */
export function requirementsIn(facts: TestSetFacts): RequiredOf {
  const byRevision = new Map<number, ReadonlySet<number>>();
  const requiredIn = (revisionId: number): ReadonlySet<number> => {
    const whenSent = facts.secretIn(revisionId);
    const stillThere = whenSent.filter((id) => facts.secret.has(id));
    // Replacing the whole test set neither takes a solve away nor gives one for nothing.
    return new Set([...(stillThere.length > 0 ? stillThere : whenSent), ...facts.requiredOfAll.keys()]);
  };
  return ({ revisionId }) => getOrInsert(byRevision, revisionId, () => requiredIn(revisionId));
}

/** What has been passed and failed, in one timed attempt or else in the whole contest. */
interface Progress {
  accepted: Set<number>;
  /** One entry for each different rejected text, by test case. */
  rejections: Map<number, Set<string | number>>;
  penalties: number;
  hasPending: boolean;
}

/** The count is that of the worst test case, so three wrong files cost the same together as one by one. */
function countRejections({ id, outputs }: SubmissionRecord, progress: Progress, facts: TestSetFacts): void {
  for (const { testCaseId, verdict, repeated, textDigest } of outputs) {
    const rejected = verdict === 'wrong-answer' || verdict === 'partial';
    if (!rejected || repeated || progress.accepted.has(testCaseId) || !facts.secret.has(testCaseId)) continue;
    const texts = (progress.rejections.get(testCaseId) ?? new Set()).add(textDigest ?? id);
    progress.rejections.set(testCaseId, texts);
    progress.penalties = Math.max(progress.penalties, texts.size);
  }
}

function kindOf(sent: SubmissionRecord, progress: Progress, facts: TestSetFacts, requiredOf: RequiredOf): Try['kind'] {
  const { outputs, attempt } = sent;
  const penalty = attempt?.givenBack ? 'neutral' : 'penalty';
  // An attempt ends with its first wrong answer, if that is told, and so costs one try at most.
  const mayGoOn = facts.isBlind && outputs.length > 0;
  if (attempt && !attempt.givenBack && progress.penalties > 0 && !mayGoOn) return 'neutral';
  if (outputs.length === 0) return attempt && !progress.hasPending ? penalty : 'neutral';

  for (const output of outputs) {
    if (output.verdict === 'accepted' && counts(facts, output)) progress.accepted.add(output.testCaseId);
  }
  if ([...requiredOf(sent)].every((id) => progress.accepted.has(id))) return 'solved';
  const before = progress.penalties;
  countRejections(sent, progress, facts);
  // A judge error on one output does not excuse a wrong answer on another.
  if (progress.penalties > before) return penalty;
  progress.hasPending ||= outputs.some(isUndecided);
  return outputs.some(isUndecided) ? 'pending' : 'neutral';
}

/** What each of a contestant's submissions meant for one problem. */
export function foldTries(submissions: SubmissionRecord[], facts: TestSetFacts): Try[] {
  const byAttempt = new Map<number | undefined, Progress>();
  const requiredOf = requirementsIn(facts);
  let solved = false;
  return inOrderSent(submissions).map((sent) => {
    const progress = byAttempt.get(sent.attempt?.id) ?? {
      accepted: new Set(),
      rejections: new Map(),
      penalties: 0,
      hasPending: false,
    };
    byAttempt.set(sent.attempt?.id, progress);
    const kind = solved ? 'neutral' : kindOf(sent, progress, facts, requiredOf);
    solved ||= kind === 'solved';
    return { submissionId: sent.id, at: sent.at, kind };
  });
}

export const hasSolve = (submissions: SubmissionRecord[], facts: TestSetFacts): boolean =>
  foldTries(submissions, facts).some(({ kind }) => kind === 'solved');

import { isDeepStrictEqual } from 'node:util';
import type { App } from '../../base/app.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { type Contest, type ContestProblem, contestById, problemsOf } from '../contests/contests.ts';
import { contestNameFor } from '../contests/listing.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { areMarksSettled } from '../contests/schedule.ts';
import { scoringFault } from '../formats/unfair-scoring.ts';
import { judgeAlike, rankAlike, secretInputs } from '../problems/compare-revisions.ts';
import { canBePersonal } from '../problems/personal-test-cases.ts';
import { contestIdsOf } from '../problems/problems.ts';
import { findTestCase, type Revision, revisionById } from '../problems/revisions.ts';
import { type Draft, liveRevision } from './drafts.ts';

/** A contest that applying a draft can change. */
export interface AffectedContest {
  contest: Contest;
  /** The contest is past its last deadline or has missed a change, so it changes only if an organiser confirms. */
  needsConfirmation: boolean;
  before: ContestProblem;
  after: ContestProblem;
}

/** Adding a test case or editing an input is no correction, since what has been judged stands. */
function isCorrection(draft: Draft, live: Revision, next: Revision): boolean {
  return draft.judgesAgain === 1 || !judgeAlike(live, next) || !rankAlike(live, next);
}

/** A contest that is over is given no secret input that it never had, nor test cases that were meant for another. */
function mayTakeTestSet(played: Revision, live: Revision, next: Revision): boolean {
  const had = secretInputs(played);
  return isDeepStrictEqual(had, secretInputs(live)) && [...secretInputs(next)].every((input) => had.has(input));
}

/** `next` is the draft's revision. */
export function affectedContests(app: App, draft: Draft, next: Revision): AffectedContest[] {
  const live = liveRevision(app, draft.problemId);
  const reachesEnded = isCorrection(draft, live, next);
  return contestIdsOf(app, draft.problemId).flatMap((contestId) => {
    const contest = contestById(app, contestId);
    const before = problemsOf(app, contest).find(({ id }) => id === draft.problemId) as ContestProblem;
    const isOver = areMarksSettled(app, contest);
    const needsConfirmation = isOver || before.testSetId !== live.id;
    if (needsConfirmation && !reachesEnded) return [];
    const keepsTestSet = isOver && !mayTakeTestSet(revisionById(app, before.testSetId), live, next);
    const after = { ...before, revisionId: next.id, testSetId: keepsTestSet ? before.testSetId : next.id };
    return { contest, needsConfirmation, before, after };
  });
}

export const needsRejudge = (app: App, { before, after }: AffectedContest): boolean =>
  !judgeAlike(revisionById(app, before.revisionId), revisionById(app, after.revisionId));

/** A new test case moves no rank. A replaced input may, since its test case may be required of everybody. */
export function mayMoveRanks(app: App, { before, after }: AffectedContest): boolean {
  const was = revisionById(app, before.testSetId);
  const is = revisionById(app, after.testSetId);
  const inputs = secretInputs(is);
  return !rankAlike(was, is) || [...secretInputs(was)].some((input) => !inputs.has(input));
}

/** The test cases that would go from personal to shared in it, or back. */
export function changesSharing(app: App, { contest, before, after }: AffectedContest): string[] {
  if (!contest.personalInputs) return [];
  const was = revisionPlayed(app, before);
  const is = revisionPlayed(app, after);
  return is.testSet.flatMap((now) => {
    const then = findTestCase(was, now.name);
    return then && canBePersonal(was, then) !== canBePersonal(is, now) ? now.name : [];
  });
}

/** Why the problem could no longer be scored fairly in the contest, or null if it could. */
export function newScoringFault(app: App, { contest, before, after }: AffectedContest): string | null {
  const fault = scoringFault(app, contest, after);
  return fault && fault !== scoringFault(app, contest, before) ? fault : null;
}

export function scoringFaultFor(app: App, reader: User, affected: AffectedContest): string | null {
  const fault = newScoringFault(app, affected);
  return fault && `In ${contestNameFor(app, reader, affected.contest)}: ${fault}`;
}

/** Settled marks belong to the contest, so its organiser confirms, and not the problem's setter. */
export const mayConfirm = (user: User, { contest }: AffectedContest): boolean => may(user, 'organise', contest);

// Who may read a problem's editorial. A contest's staff are held to the same rules, since they may be contestants
// elsewhere. Whoever may edit the problem reads it on the problem's own pages.

import { say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { type ContestProblem, problemsOf } from '../contests/contests.ts';
import { contestsReserving, relativesOf } from '../contests/reserved-problems.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { isOverForAll } from '../contests/schedule.ts';
import { explanationsOf } from '../problems/explanations.ts';
import type { Explanation } from '../problems/model.ts';
import { isOpenEndedProblem } from '../problems/revisions.ts';
import { showsAnswer } from '../standings/mask.ts';
import { historyOn } from '../standings/read-history.ts';
import { outputsOnProblem } from '../standings/read-outputs.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { hasSolve } from '../standings/tries.ts';
import type { OpenedProblem } from './opened-problem.ts';

/** It goes by the owner's mask, so that an editorial never tells of a withheld verdict. */
function hasSolved(app: App, opened: OpenedProblem, problem: ContestProblem): boolean {
  const { contest, contestant } = opened;
  if (!contestant) return false;
  const facts = testSetFacts(app, problem, contest);
  if (hasSolve(historyOn(app, contest, contestant, 'owner', problem), facts)) return true;
  if (!isOverForAll(app, contest, problem) || facts.secret.size === 0) return false;
  // Practice after the end is not ranked, and so is no part of the history.
  const outputs = outputsOnProblem(app, contest, 'owner', { ...opened, problemId: problem.id });
  return [...facts.secret.keys()].every((id) =>
    outputs.get(id)?.some(({ kind, verdict }) => kind === 'secret' && verdict === 'accepted'),
  );
}

export type EditorialState = 'open' | 'awaits-answers' | 'awaits-solve' | 'reserved';

export function editorialState(app: App, opened: OpenedProblem): EditorialState {
  const { contest, problemId } = opened;
  // A problem's parts share one editorial, so the small part must not give away the large.
  const relatives = relativesOf(app, problemId);
  const explained = problemsOf(app, contest).filter(({ id }) => relatives.includes(id));
  if (!explained.every((problem) => showsAnswer(app, contest, problem, 'secret'))) {
    // Any valid output is accepted where there are values, and its sender still competes.
    const hasValues = explained.some((problem) => isOpenEndedProblem(revisionPlayed(app, problem)));
    if (contest.editorials !== 'once-solved' || hasValues) return 'awaits-answers';
    if (!explained.every((problem) => hasSolved(app, opened, problem))) return 'awaits-solve';
  }
  return contestsReserving(app, problemId).some(({ id }) => id !== contest.id) ? 'reserved' : 'open';
}

export const WHY_CLOSED: Record<Exclude<EditorialState, 'open'>, Text> = {
  'awaits-answers': say('The editorial is shown once the answers are published.'),
  'awaits-solve': say('The editorial is shown once you have solved the whole problem.'),
  // The problem's use in another contest is a secret.
  reserved: say('The editorial is closed for now by the organiser.'),
};

/** The one gate to an editorial's text and files. */
export function openEditorial(app: App, opened: OpenedProblem): Explanation {
  const state = editorialState(app, opened);
  if (state !== 'open') throw new Refusal(403, 'editorial-closed', WHY_CLOSED[state]);
  return explanationsOf(app, opened.problem).editorial ?? notFound('editorial');
}

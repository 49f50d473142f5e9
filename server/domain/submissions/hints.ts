// Which of a problem's hints a contestant may read.

import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import { enter } from '../contests/contestants.ts';
import { countOpenedHints, recordOpenedHint } from '../contests/opened-hints.ts';
import { isClosedIn } from '../contests/reserved-problems.ts';
import { phaseOf } from '../contests/schedule.ts';
import { explanationsOf } from '../problems/explanations.ts';
import type { Explanation } from '../problems/model.ts';
import type { OpenedProblem } from './opened-problem.ts';

export interface OwnHints {
  opened: Explanation[];
  /** How many there are for this reader to open, those opened included. */
  total: number;
}

/** Staff can open a problem that another contest reserves, but its hints would tell them too much. */
const givesHints = (app: App, { contest, problemId, user }: OpenedProblem): boolean =>
  contest.hints && (may(user, 'administer') || !isClosedIn(app, contest, problemId));

/** Opening a hint enters its reader, which must not add a row to standings that are closed. */
const mayBeEntered = (app: App, { contest, contestant, user }: OpenedProblem): boolean =>
  contestant !== null || contest.practiceAllowed || may(user, 'assist', contest) || phaseOf(app, contest) !== 'over';

export function ownHints(app: App, opened: OpenedProblem): OwnHints {
  if (!givesHints(app, opened) || !mayBeEntered(app, opened)) return { opened: [], total: 0 };
  const { hints } = explanationsOf(app, opened.problem);
  return { opened: hints.length > 0 ? hints.slice(0, countOpenedHints(app, opened)) : [], total: hints.length };
}

/**
 * Opens the next hint, if there is one. `wanted` is the number that the reader's page offered: a second tab or a teammate
 * may have opened that one meanwhile, and then no further one is opened.
 */
export function openHint(app: App, opened: OpenedProblem, wanted = Number.POSITIVE_INFINITY): OwnHints {
  if (!givesHints(app, opened)) throw new Refusal(403, 'no-hints', say('Hints are turned off here.'));
  if (!mayBeEntered(app, opened)) throw new Refusal(403, 'contest-over', say('This contest is over.'));
  return app.db.transaction(() => {
    const before = ownHints(app, opened);
    const next = before.opened.length + 1;
    if (next > before.total || next > wanted) return before;
    const entered = { ...opened, contestantId: enter(app, opened.contest, opened.user) };
    recordOpenedHint(app, entered, next);
    return ownHints(app, entered);
  });
}

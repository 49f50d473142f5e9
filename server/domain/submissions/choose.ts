import { listed, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { conflict, Refusal } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import { type Contestant, contestantOf } from '../contests/contestants.ts';
import { problemsOf } from '../contests/contests.ts';
import { hasOnlyPublicRows } from '../contests/public-rows.ts';
import { isOver } from '../contests/schedule.ts';
import { windowOf } from '../contests/window.ts';
import { IS_CHOSEN } from '../standings/read-history.ts';
import type { Submission } from '../standings/read-submissions.ts';
import { MAX_CHOSEN } from '../standings/what-counts.ts';

/** Without private rows, a choice could only do harm. One that was made earlier can still be taken off. */
export const offersChoice = (app: App, { contest, problemId, isChosen }: Submission): boolean =>
  contest.counts === 'chosen' &&
  (isChosen || !problemsOf(app, contest).some((one) => one.id === problemId && hasOnlyPublicRows(app, one)));

/** Choosing goes on to the contest's end, though the problem was due sooner, and through any extension. */
export const mayStillChoose = (app: App, contestant: Contestant, { contest, problemId }: Submission): boolean =>
  app.clock() < windowOf(contest, contestant).dueAt || !isOver(app, contest, contestant, { id: problemId });

/** Marks one of a contestant's submissions for the final ranking, or takes the mark off. */
export function choose(app: App, user: User, submission: Submission, isChosen: boolean): void {
  const { id, contestId, contestantId, problemId } = submission;
  const contestant = contestantOf(app, contestId, user.id);
  if (contestant?.id !== contestantId)
    throw new Refusal(403, 'forbidden', say('Only its contestant can choose a submission.'));
  if (!offersChoice(app, submission)) throw conflict(say('In this contest, submissions are not chosen.'));
  if (!mayStillChoose(app, contestant, submission))
    throw new Refusal(403, 'contest-over', say('Your time is over, so your choice stands.'));
  if (isChosen === submission.isChosen) return;
  if (isChosen) {
    if (
      !submission.ranked ||
      submission.setAside ||
      submission.sourceFor ||
      !submission.hasSecret ||
      submission.verdict === 'presentation-error'
    )
      throw conflict(say('This submission earns nothing. Choose another.'));
    const sql = `SELECT id FROM submissions s WHERE contestant_id = ? AND problem_id = ? AND ${IS_CHOSEN}`;
    const others = app.db.column<number>(sql, contestantId, problemId);
    if (others.length >= MAX_CHOSEN)
      throw conflict(
        say('You have chosen submissions {ids}. Take one of those off first.', { ids: listed(others.map(String)) }),
      );
  }
  app.db.run(isChosen ? 'INSERT INTO chosen VALUES (?)' : 'DELETE FROM chosen WHERE submission_id = ?', id);
}

import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { publish } from '../events.ts';
import { sendHeldNotices } from '../messages/held-notices.ts';
import type { Contest } from './contests.ts';
import { phaseOf } from './schedule.ts';

export function requireOver(app: App, contest: Contest): void {
  if (phaseOf(app, contest) === 'over') return;
  throw conflict("The contest is not over. Results open after the last contestant's deadline, extra time included.");
}

export interface Aftermath {
  thawed?: boolean | undefined;
  answersPublished?: boolean | undefined;
  practiceAllowed?: boolean | undefined;
}

export function openResults(
  app: App,
  contest: Contest,
  { thawed, answersPublished, practiceAllowed }: Aftermath,
): void {
  requireOver(app, contest);
  const thawedAt = thawed === undefined ? contest.thawedAt : thawed ? (contest.thawedAt ?? app.clock()) : null;
  app.db.transaction(() => {
    app.db.run(
      'UPDATE contests SET thawed_at = ?, answers_were_out = ?, answers_published = ?, practice_allowed = ? WHERE id = ?',
      thawedAt,
      Number(answersPublished || contest.answersWereOut),
      Number(answersPublished ?? contest.answersPublished),
      Number(practiceAllowed ?? contest.practiceAllowed),
      contest.id,
    );
    if (thawed) sendHeldNotices(app, contest.id);
    publish(app, 'contest', { contestId: contest.id });
  });
}

/** More time after the thaw brings the freeze back, and takes the answers down again. */
export function closeResultsIfRunning(app: App, contest: Contest): void {
  if (phaseOf(app, contest) === 'over') return;
  app.db.run('UPDATE contests SET thawed_at = NULL, answers_published = 0 WHERE id = ?', contest.id);
}

import { type Judge, publish } from '../../base/judge.ts';
import { conflict } from '../../base/refusal.ts';
import type { Contest } from './contests.ts';
import { phaseOf } from './schedule.ts';

export function requireOver(judge: Judge, contest: Contest): void {
  if (phaseOf(judge, contest) === 'over') return;
  throw conflict("The contest is not over. Results open after the last contestant's deadline, extra time included.");
}

export interface Aftermath {
  thawed?: boolean | undefined;
  answersPublished?: boolean | undefined;
  practiceAllowed?: boolean | undefined;
}

export function openResults(
  judge: Judge,
  contest: Contest,
  { thawed, answersPublished, practiceAllowed }: Aftermath,
): void {
  requireOver(judge, contest);
  const thawedAt = thawed === undefined ? contest.thawedAt : thawed ? (contest.thawedAt ?? judge.clock()) : null;
  judge.db.run(
    'UPDATE contests SET thawed_at = ?, answers_published = ?, practice_allowed = ? WHERE id = ?',
    thawedAt,
    Number(answersPublished ?? contest.answersPublished),
    Number(practiceAllowed ?? contest.practiceAllowed),
    contest.id,
  );
  publish(judge, 'contest', { contestId: contest.id });
}

/** More time after the thaw brings the freeze back, and takes the answers down again. */
export function closeResultsIfRunning(judge: Judge, contest: Contest): void {
  if (phaseOf(judge, contest) === 'over') return;
  judge.db.run('UPDATE contests SET thawed_at = NULL, answers_published = 0 WHERE id = ?', contest.id);
}

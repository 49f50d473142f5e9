import type { App } from '../../base/app.ts';
import type { User } from '../../domain/accounts/users.ts';
import type { Contestant } from '../../domain/contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../../domain/contests/contests.ts';
import { type Lock, lockOn } from '../../domain/submissions/stages.ts';
export type ListedProblem = Pick<ContestProblem, 'slug' | 'label' | 'weight'> & {
  /** Empty while it is locked. */
  title: string;
  lock: Lock | null;
  problem: ContestProblem;
};

/** A contest's problems, as far as this user has reached them. */
export function listedProblems(app: App, contest: Contest, user: User, contestant: Contestant | null): ListedProblem[] {
  return problemsOf(app, contest).map((problem) => {
    const { slug, label, weight } = problem;
    const lock = lockOn(app, contest, user, contestant, problem);
    return { slug, label, weight, title: lock ? '' : problem.title, lock, problem };
  });
}

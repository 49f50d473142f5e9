import type { App } from '../../base/app.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import type { Contest, ContestProblem } from './contests.ts';
import { hasOpened } from './window.ts';

/** An assistant learns of a problem, even its title, only once it has opened. */
export const isKnownToStaff = (app: App, user: User, contest: Contest, problem: ContestProblem): boolean =>
  may(user, 'open-closed-problems', contest) || hasOpened(contest, problem, app.clock());

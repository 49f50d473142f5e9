import { say } from '../../../common/words/say.ts';
import { Refusal } from '../../base/refusal.ts';
import { isStaff, may, mayEdit } from '../../domain/accounts/permissions.ts';
import { refuseIfMustEnrol } from '../../domain/accounts/second-factor.ts';
import { isWorkerToken } from '../../domain/accounts/worker-token.ts';
import { findContest } from '../../domain/contests/contests.ts';
import { findProblem } from '../../domain/problems/problems.ts';
import { contestIdOfSubmission } from '../../domain/standings/read-submissions.ts';
import { presentedToken } from './caller.ts';
import { namedId } from './named.ts';
// Who may call a route: the role that it declares, in whatever its path names.
import type { AnyCall, Route, StaffAccess } from './route.ts';

/** An admin has every role. */
const HAS_ROLE: Record<StaffAccess, (call: AnyCall) => boolean> = {
  admin: () => false,
  'any-staff': ({ user }) => isStaff(user),
  setter: ({ user }) => may(user, 'write-problems'),
  'problem-owner': ({ app, user, param }) => {
    const problem = findProblem(app, param('problem'));
    return problem !== undefined && mayEdit(user, problem);
  },
  assistant: ({ app, user, param }) => may(user, 'assist', findContest(app, param('contest'))),
  organiser: ({ app, user, param }) => may(user, 'organise', findContest(app, param('contest'))),
  'organiser-of-submission': (call) =>
    may(call.user, 'organise', { id: contestIdOfSubmission(call.app, namedId(call)) }),
};

export function requireRole(route: Route, call: AnyCall): void {
  const { access } = route;
  const { app, request, user } = call;
  if (!route.isOpenBeforeEnrolling) refuseIfMustEnrol(app, user);
  if (access === 'anyone') return;
  if (access === 'worker') {
    if (isWorkerToken(app, presentedToken(request))) return;
    throw new Refusal(401, 'not-a-worker', 'This route takes the worker token.');
  }
  if (!user) throw new Refusal(401, 'not-signed-in', 'Sign in first. The API takes "Authorization: Bearer TOKEN".');
  if (access === 'user' || may(user, 'administer') || (isStaff(user) && HAS_ROLE[access](call))) return;
  const why = isStaff(user) ? 'Your role does not allow this. Ask an admin.' : say('Only an admin may do this.');
  throw new Refusal(403, 'forbidden', why);
}

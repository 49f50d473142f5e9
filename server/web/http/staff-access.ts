import { say } from '../../../common/words/say.ts';
import { Refusal } from '../../base/refusal.ts';
import { isStaff, may, mayEdit } from '../../domain/accounts/permissions.ts';
import { isWorkerToken } from '../../domain/accounts/worker-token.ts';
import { findContest } from '../../domain/contests/contests.ts';
import { findProblem } from '../../domain/problems/problems.ts';
import { contestIdOfSubmission } from '../../domain/standings/read-submissions.ts';
import { presentedToken } from './caller.ts';
import { namedId } from './named.ts';
// Who may call a route. For one of staff's, that follows from what the route's path names, but for these exceptions.
import type { AnyCall, Route } from './route.ts';

const CONTEST = '/contests/:contest';

/** Without `/admin`, so that one line holds for a page and for the API. */
const FOR_ANY_STAFF = ['get ', 'get /contests', 'get /submissions', 'get /gradebook', 'get /gradebook.csv'];
const FOR_SETTERS = [
  'get /problems',
  'post /problems',
  'get /new-problem',
  'post /new-problem',
  'get /import-problem',
  'post /import-problem',
  'post /import-problem/confirm',
  'post /statement-preview',
];
const FOR_ASSISTANTS = [
  `get ${CONTEST}/messages`,
  `get ${CONTEST}/questions`,
  `post ${CONTEST}/questions/:id`,
  `post ${CONTEST}/questions/:id/reply`,
  `post ${CONTEST}/questions/:id/close`,
  `delete ${CONTEST}/questions/:id`,
  `get ${CONTEST}/gradebook`,
  `get ${CONTEST}/gradebook.csv`,
  `get ${CONTEST}/statistics`,
  `get ${CONTEST}/contestants/:username/view`,
];
const FOR_ADMINS = [
  `delete ${CONTEST}`,
  `post ${CONTEST}/delete`,
  `post ${CONTEST}/copy`,
  `delete ${CONTEST}/contestants/:username`,
  `post ${CONTEST}/contestants/:username/remove`,
];

export function requireRole(route: Route, call: AnyCall): void {
  const [{ access }, { app, request, user }] = [route, call];
  if (access === 'anyone') return;
  if (access === 'worker') {
    if (isWorkerToken(app, presentedToken(request))) return;
    throw new Refusal(401, 'not-a-worker', 'This route takes the worker token.');
  }
  if (!user) throw new Refusal(401, 'not-signed-in', 'Sign in first. The API takes "Authorization: Bearer TOKEN".');
  if (access === 'staff' && !isOpenToStaff(route, call))
    throw new Refusal(
      403,
      'forbidden',
      isStaff(user) ? 'Your role does not allow this. Ask an admin.' : say('Only an admin may do this.'),
    );
}

function isOpenToStaff({ method, path }: Route, call: AnyCall): boolean {
  const { app, user, param } = call;
  if (may(user, 'administer')) return true;
  const name = `${method} ${path.replace(/^\/admin/, '')}`;
  if (!isStaff(user) || FOR_ADMINS.includes(name)) return false;
  if (FOR_ANY_STAFF.includes(name)) return true;
  if (FOR_SETTERS.includes(name)) return may(user, 'write-problems');
  if (path.includes(CONTEST))
    return may(user, FOR_ASSISTANTS.includes(name) ? 'assist' : 'organise', findContest(app, param('contest')));
  if (path.includes('/submissions/:id'))
    return may(user, 'organise', { id: contestIdOfSubmission(app, namedId(call)) });
  const problem = path.includes('/problems/:problem') ? findProblem(app, param('problem')) : undefined;
  return problem !== undefined && mayEdit(user, problem);
}

import { count, time } from '../../../common/format.ts';
import { findUser } from '../../domain/accounts/users.ts';
import { giveBackAll } from '../../domain/inputs/manage-attempts.ts';
import { usernamePart } from '../../domain/operations/audit-fields.ts';
import type { Line } from '../../domain/operations/audit-text.ts';
import { describeAttempt } from '../../domain/submissions/list-attempts.ts';
import { addAuditDetails } from '../http/audits.ts';
import { namedContest } from '../http/named.ts';
import type { Call } from '../http/route.ts';

const MAX_LOGGED = 20;

/** Returns how many were given back. The audit log says whose they were. */
export function giveBackAndLog(call: Call, ids: number[]): number {
  const { app } = call;
  const context = { action: '', idOf: (username: string) => findUser(app, username)?.id };
  const given = giveBackAll(app, namedContest(call), ids);
  const lines = given.slice(0, MAX_LOGGED).map((id): Line => {
    const { username, problem, startedAt } = describeAttempt(app, id);
    return [usernamePart(context, username), ` on ${problem}, started ${time(startedAt)}`];
  });
  addAuditDetails(call, count(given.length, 'attempt'), ...lines);
  return given.length;
}

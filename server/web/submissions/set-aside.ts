import { z } from 'zod';
import { parse } from '../../base/fields.ts';
import { findUser } from '../../domain/accounts/users.ts';
import { reasonField, setAside } from '../../domain/submissions/overrule.ts';
import { type AuditAction, addAuditDetails } from '../http/audits.ts';
import { namedSubmission } from '../http/named.ts';
import type { Call } from '../http/route.ts';

export const asideFields = z.strictObject({ reason: reasonField });

export const setAsideAudit: AuditAction = {
  words: 'changed whether submission :id counts',
  about: (call) => findUser(call.app, namedSubmission(call).submission.sender)?.id,
  subject: (call) => () => ({ 'Set aside because': namedSubmission(call as Call).submission.setAside ?? '' }),
};

export function setNamedAside(call: Call): void {
  const { reason } = parse(asideFields, call.request.body);
  decide(call, reason);
}

export const countNamedAgain = (call: Call): void => decide(call, null);

function decide(call: Call, reason: string | null): void {
  const { submission } = namedSubmission(call);
  const { username, contest } = submission;
  const accountId = findUser(call.app, username)?.id;
  addAuditDetails(
    call,
    ['It is ', accountId ? { accountId, shown: 'username' } : username, `'s, in the contest ${contest.slug}`],
    reason ? ['Set aside because: ', { quote: reason }] : 'It counts again',
  );
  setAside(call.app, submission, reason);
}

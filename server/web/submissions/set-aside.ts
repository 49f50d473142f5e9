import { z } from 'zod';
import { parse } from '../../base/fields.ts';
import { reasonField, setAside } from '../../domain/submissions/overrule.ts';
import type { Deed } from '../http/deeds.ts';
import { remark } from '../http/deeds.ts';
import { namedSubmission } from '../http/named.ts';
import type { Call } from '../http/route.ts';

export const asideFields = z.strictObject({ reason: reasonField });

export const setAsideDeed: Deed = {
  words: 'changed whether submission :id counts',
  subject: (call) => () => ({ 'Set aside because': namedSubmission(call as Call).submission.setAside ?? '' }),
};

export function setNamedAside(call: Call): void {
  const { reason } = parse(asideFields, call.request.body);
  decide(call, reason);
}

export const countNamedAgain = (call: Call): void => decide(call, null);

function decide(call: Call, reason: string | null): void {
  const { submission } = namedSubmission(call);
  setAside(call.app, submission, reason);
  const whose = `It is ${submission.username}'s, in the contest ${submission.contest.slug}`;
  remark(call, whose, reason ? `Set aside because: ${reason}` : 'It counts again');
}

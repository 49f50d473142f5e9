// Inviting a roster by mail, in place of slips.

import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { LANGUAGES } from '../../base/catalogues.ts';
import { oneOf, parse } from '../../base/fields.ts';
import { type Invited, invite } from '../../domain/mail/ask-for-mail.ts';
import type { AuditAction } from '../http/audits.ts';
import { actorOf } from '../http/caller.ts';
import { endpoint } from '../http/endpoint.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedContest } from '../http/named.ts';
import { whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';

const audit: AuditAction = { words: 'invited by mail those who never signed in to the contest :contest' };

const fields = z.object({ language: oneOf([...LANGUAGES.keys()]).default('en') });

const inviteNamed = (call: Call): Promise<Invited> =>
  invite(call.app, actorOf(call), namedContest(call), parse(fields, call.request.body).language);

export const invitationPage = adminForm('/admin/contests/:contest/invitations', 'organiser', audit, async (call) => {
  const { invited, withoutAddress, heldBack } = await inviteNamed(call);
  return [
    `${count(invited, 'invitation is', 'invitations are')} on the way.`,
    withoutAddress > 0 &&
      `${count(withoutAddress, 'contestant has', 'contestants have')} no usable address, and will need a slip: see “Lost the slips?”.`,
    heldBack > 0 && `${count(heldBack, 'was', 'were')} held back, as an address gets three in an hour at most.`,
  ]
    .filter(Boolean)
    .join(' ');
});

export const invitationApi = endpoint({
  method: 'post',
  path: '/contests/:contest/invitations',
  access: 'organiser',
  name: 'inviteContestants',
  audit,
  summary: 'Mail a link for choosing a password to each contestant who has never signed in',
  body: fields,
  status: 202,
  reply: z.object({ invited: whole, withoutAddress: whole, heldBack: whole }),
  handle: inviteNamed,
});

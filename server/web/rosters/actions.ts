// What the pages and the API both do.

import { count } from '../../../common/format.ts';
import { parse } from '../../base/fields.ts';
import { notFound } from '../../base/refusal.ts';
import type { Line } from '../../domain/operations/audit-text.ts';
import { type Batch, batchById, latestBatchId, mayOpenBatch } from '../../domain/rosters/batches.ts';
import { confirmationFields, confirmRoster } from '../../domain/rosters/import-roster.ts';
import { actionOf } from '../../domain/rosters/plan-roster.ts';
import type { Reading } from '../../domain/rosters/reading.ts';
import { previewAgain } from '../../domain/rosters/receive-roster.ts';
import { type AuditAction, addAuditDetails } from '../http/audits.ts';
import { actorOf } from '../http/caller.ts';
import { namedContest } from '../http/named.ts';
import type { Call } from '../http/route.ts';

export const rosterAudits = {
  preview: { words: 'previewed a roster for the contest :contest' },
  confirm: { words: 'confirmed a roster for the contest :contest', actsLater: true },
  reissue: {
    actsLater: true,
    words: 'made new passwords for those who never signed in to the contest :contest',
    subject: (call) => () => ({ Passwords: { opaque: latestBatchId(call.app, namedContest(call)) } }),
  },
} satisfies Record<string, AuditAction>;

export function namedBatch(call: Call): Batch {
  const batch = batchById(call.app, namedContest(call), call.param('id'));
  return mayOpenBatch(call.user, batch) ? batch : notFound('roster');
}

export const previewNamedAgain = (call: Call, changes: Reading): Promise<Batch> =>
  previewAgain(call.app, call.user, namedContest(call), call.response, namedBatch(call), changes);

export function confirmNamed(call: Call, confirmation: unknown): void {
  const batch = namedBatch(call);
  confirmRoster(call.app, actorOf(call), namedContest(call), batch, parse(confirmationFields, confirmation));
  const rowsTo = (action: string): number => batch.plan.filter((row) => actionOf(row) === action).length;
  const corrections = batch.plan.flatMap(({ choice, match, note, account, keepsDetails }): Line[] =>
    !keepsDetails && account && choice === 'same' && match !== 'same'
      ? [[{ accountId: account.id, shown: 'name' }, ': ', { quote: note, ownerId: account.id, isDetail: true }]]
      : [],
  );
  addAuditDetails(
    call,
    `${count(rowsTo('create'), 'new account')}, and ${count(rowsTo('enter'), 'existing account')} entered`,
    ...corrections,
  );
}

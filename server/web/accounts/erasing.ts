// What the page and the API both do.

import { setTimeout as sleep } from 'node:timers/promises';
import { count } from '../../../common/format.ts';
import { conflict } from '../../base/refusal.ts';
import { deleteCopiesBeforeMigrations, wipeErased } from '../../base/storage/wipe-erased.ts';
import { ownData } from '../../domain/exports/own-data.ts';
import { eraseAccount, refuseErasing } from '../../domain/operations/erase-account.ts';
import { findMentions, type Mention } from '../../domain/operations/erase-mentions.ts';
import { addAuditDetails } from '../http/audits.ts';
import { confirmCaller } from '../http/caller.ts';
import { sendZip } from '../http/downloads.ts';
import { namedUser } from '../http/named.ts';
import type { Call } from '../http/route.ts';

/** Past this, the wiping goes on after the reply. */
const WIPE_AWAITED_MS = 5000;

export function mentionsOfNamed(call: Call): Promise<Mention[]> {
  const account = namedUser(call);
  refuseErasing(call.user, account);
  return findMentions(call.app, account);
}

/** Returns the ids as a set, once each is known to be a mention's. */
export function chosenAmong(mentions: Mention[], ids: string[]): Set<string> {
  const chosen = new Set(ids);
  if (mentions.filter(({ id }) => chosen.has(id)).length < chosen.size)
    throw conflict('Nothing was erased, as a mention that you chose is no longer listed. Look at the list again.');
  return chosen;
}

export async function eraseNamed(call: Call, blanked: Mention[], deletesCopies: boolean): Promise<void> {
  const { app } = call;
  // Finding the mentions has let other requests in.
  confirmCaller(call);
  addAuditDetails(call, `${count(blanked.length, 'mention')} blanked`);
  eraseAccount(app, call.user, namedUser(call), blanked);
  if (deletesCopies) deleteCopiesBeforeMigrations(app);
  await Promise.race([wipeErased(app), sleep(WIPE_AWAITED_MS, null, { ref: false })]);
}

export const sendOwnData = (call: Call): Promise<void> =>
  sendZip(call, 'account.zip', () => ownData(call.app, call.user));

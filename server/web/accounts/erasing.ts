// Erasing an account and exporting its data, as shared by the pages and the API.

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

/** How long a reply waits for erased data to be wiped from disk. The wiping then goes on without it. */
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
  // Other requests ran while the mentions were being found, and may have taken away the caller's rights.
  confirmCaller(call);
  addAuditDetails(call, `${count(blanked.length, 'mention')} blanked`);
  eraseAccount(app, call.user, namedUser(call), blanked);
  if (deletesCopies) deleteCopiesBeforeMigrations(app);
  await Promise.race([wipeErased(app), sleep(WIPE_AWAITED_MS, null, { ref: false })]);
}

export const sendOwnData = (call: Call): Promise<void> =>
  sendZip(call, 'account.zip', () => ownData(call.app, call.user));

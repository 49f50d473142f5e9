import { setTimeout as sleep } from 'node:timers/promises';
import { deleteCopiesBeforeMigrations, wipeErased } from '../../base/storage/wipe-erased.ts';
import { userById } from '../../domain/accounts/manage.ts';
import { ownData } from '../../domain/exports/own-data.ts';
import { eraseAccount, refuseErasing } from '../../domain/operations/erase-account.ts';
import { remark } from '../http/deeds.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedUser } from '../http/named.ts';
import type { Call } from '../http/route.ts';
import { sendZip } from '../http/send-files.ts';

/** Past this, the wiping goes on after the reply. */
const WIPE_AWAITED_MS = 5000;

export async function eraseNamed(call: Call, deletesCopies: boolean): Promise<void> {
  const { app } = call;
  const account = namedUser(call);
  refuseErasing(call.user, account);
  confirmFirst(call, 'Erase the account', [
    `${account.name} (${account.username}) would be erased for good: names, messages and all that they uploaded.`,
    'Their verdicts and values would stay under an anonymous row, so that others’ ranks stand.',
    ...(deletesCopies ? ['The copies from before upgrades would be deleted.'] : []),
    'Backups, archives, exports and other workers’ caches are not reached. On a large judge, pages pause for a few seconds.',
  ]);
  eraseAccount(app, call.user, account);
  remark(call, `It is now ${userById(app, account.id).username}`);
  if (deletesCopies) deleteCopiesBeforeMigrations(app);
  await Promise.race([wipeErased(app), sleep(WIPE_AWAITED_MS, null, { ref: false })]);
}

export const sendOwnData = async (call: Call): Promise<void> =>
  sendZip(call, 'account.zip', await ownData(call.app, call.user));

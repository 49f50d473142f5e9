// All that a setter or an organiser stores is under one quota. An admin has none.

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import { inBatches } from '../../base/in-slices.ts';
import { overQuota, type Quota } from '../../base/storage/over-quota.ts';
import { bytesLeft, charge, chargeIfItFits, costOf, type Holder, isCharged } from '../../base/storage/quotas.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import { may } from './permissions.ts';
import type { User } from './users.ts';

const CHARGED_AT_ONCE = 500;
/** The commit of the rows that name the files syncs their charges too. */
const SYNCED_LATER = { mayBeLost: true };

export const holderOf = (user: User): Holder | null => (may(user, 'administer') ? null : `account ${user.id}`);

export const quotaOf = (app: App, holder: Holder): Quota => ({
  limit: app.settings.limits.storedBytes,
  left: bytesLeft(app, holder),
});

export function refuseUnlessRoom(app: App, user: User, files: Pick<BlobRef, 'size'>[]): void {
  const holder = holderOf(user);
  const bytes = files.reduce((sum, file) => sum + costOf(file), 0);
  if (holder && bytes > bytesLeft(app, holder)) throw overQuota(quotaOf(app, holder));
}

/**
 * For files that were unpacked straight into the store, after a check of their listed sizes. They take room by now, so
 * they count even where they prove too large and are refused.
 */
export async function chargeUnpacked(app: App, user: User, files: BlobRef[]): Promise<void> {
  const holder = holderOf(user);
  if (!holder) return;
  let allFit = true;
  for (const some of inBatches(files, CHARGED_AT_ONCE)) {
    const chargeSome = (): void => {
      for (const file of some) {
        if (chargeIfItFits(app, holder, file)) continue;
        allFit = false;
        charge(app, holder, file);
      }
    };
    await app.db.sharedTransaction(chargeSome, SYNCED_LATER);
  }
  if (!allFit) throw overQuota(quotaOf(app, holder));
}

/** Refuses a form whose files do not all fit, before any takes room. Each is counted as it is kept, perhaps tidied. */
export function underQuota(app: App, user: User, upload: Upload): Upload {
  const holder = holderOf(user);
  if (!holder) return upload;
  const chargeOrRefuse = (file: BlobRef): void => {
    if (!chargeIfItFits(app, holder, file)) throw overQuota(quotaOf(app, holder));
  };
  return {
    ...upload,
    async receive(staging, limits, onLastByte) {
      const sent = await upload.receive(staging, limits, onLastByte);
      const fresh = sent.files.filter((file) => !isCharged(app, holder, file));
      refuseUnlessRoom(app, user, fresh);
      staging.beforeKeep = (file) => app.db.sharedTransaction(() => chargeOrRefuse(file), SYNCED_LATER);
      return sent;
    },
  };
}

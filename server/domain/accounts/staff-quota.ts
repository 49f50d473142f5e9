// All that a setter or an organiser stores is under one quota. An admin has none.

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import { inBatches, inSlices } from '../../base/in-slices.ts';
import { overQuota, type Quota } from '../../base/storage/over-quota.ts';
import { bytesLeft, chargeIfItFits, costOf, type Holder, isCharged } from '../../base/storage/quotas.ts';
import type { Staging } from '../../base/uploads/staging.ts';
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

type Sized = Pick<BlobRef, 'size'>;

const costOfAll = (files: Sized[]): number => files.reduce((sum, file) => sum + costOf(file), 0);

/** Zips `inPreview` are not charged, and yet take room. */
export function refuseUnlessRoom(app: App, user: User, files: Sized[], inPreview: Sized[] = []): void {
  const holder = holderOf(user);
  if (!holder) return;
  const { limit, left } = quotaOf(app, holder);
  const previewBytes = costOfAll(inPreview);
  const room = Math.max(0, left - previewBytes);
  const neededBytes = costOfAll(files);
  if (neededBytes > room) throw overQuota({ limit, left: room }, { neededBytes, previewBytes });
}

async function refuseUnlessFreshFit(app: App, user: User, holder: Holder, files: BlobRef[]): Promise<void> {
  const fresh: BlobRef[] = [];
  await inSlices(files, (file) => isCharged(app, holder, file) || fresh.push(file));
  refuseUnlessRoom(app, user, fresh);
}

/** From now on, what `staging` keeps is charged before it is stored. Files kept together are refused together. */
export function chargeWhenKept(app: App, user: User, staging: Staging): void {
  const holder = holderOf(user);
  if (!holder) return;
  const chargeOrRefuse = (files: BlobRef[]): void => {
    for (const file of files) if (!chargeIfItFits(app, holder, file)) throw overQuota(quotaOf(app, holder));
  };
  staging.beforeKeep = async (files) => {
    await refuseUnlessFreshFit(app, user, holder, files);
    for (const some of inBatches(files, CHARGED_AT_ONCE))
      await app.db.sharedTransaction(() => chargeOrRefuse(some), SYNCED_LATER);
  };
}

/** Refuses a form whose files do not all fit, before any is stored. Each is charged at its stored size. */
export function underQuota(app: App, user: User, upload: Upload): Upload {
  const holder = holderOf(user);
  if (!holder) return upload;
  return {
    ...upload,
    async receive(staging, limits, onLastByte) {
      const sent = await upload.receive(staging, limits, onLastByte);
      await refuseUnlessFreshFit(app, user, holder, sent.files);
      chargeWhenKept(app, user, staging);
      return sent;
    },
  };
}

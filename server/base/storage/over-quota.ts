import { formatBytes } from '../../../common/format-bytes.ts';
import { Refusal } from '../refusal.ts';
import { MIN_CHARGED_BYTES } from './quotas.ts';

/** How many bytes a setter or an organiser may store in all, and how many are left. */
export interface Quota {
  limit: number;
  left: number;
}

/** `neededBytes` is left out where the files' size is not known yet. */
export const overQuota = ({ limit, left }: Quota, { neededBytes = 0, previewBytes = 0 } = {}): Refusal =>
  new Refusal(
    413,
    'storage-full',
    'There is no room for these files. ' +
      (neededBytes > 0
        ? `They need ${formatBytes(neededBytes)}, with each counted as at least ${formatBytes(MIN_CHARGED_BYTES)}. `
        : '') +
      `One account may store ${formatBytes(limit)}, and this one has ${formatBytes(left)} left. ` +
      (previewBytes > 0
        ? `Your zips in preview take ${formatBytes(previewBytes)}, until you add or cancel them or leave them for an hour. `
        : '') +
      'Delete unused problems or attachments, whose room comes back within two days, or ask an admin to raise ' +
      'LINEJUDGE_STORED_MIB.',
  );

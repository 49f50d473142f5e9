import { formatBytes } from '../../../common/format-bytes.ts';
import { Refusal } from '../refusal.ts';

/** What a setter or an organiser may store, in bytes: in all, and still. */
export interface Quota {
  limit: number;
  left: number;
}

export const overQuota = ({ limit, left }: Quota, previewBytes = 0): Refusal =>
  new Refusal(
    413,
    'storage-full',
    `There is no room for these files. One account may store ${formatBytes(limit)}, and this one has ${formatBytes(left)} left. ` +
      (previewBytes > 0
        ? `Your zips in preview take ${formatBytes(previewBytes)}, until you add or cancel them or leave them for an hour. `
        : '') +
      'Delete unused problems or attachments, whose room comes back within two days, or ask an admin to raise ' +
      'LINEJUDGE_STORED_MIB.',
  );

import { formatBytes } from '../../../common/format-bytes.ts';
import { Refusal } from '../refusal.ts';

/** What a setter or an organiser may store, in bytes: in all, and still. */
export interface Quota {
  limit: number;
  left: number;
}

export const overQuota = ({ limit, left }: Quota): Refusal =>
  new Refusal(
    413,
    'storage-full',
    `There is no room for these files. One account may store ${formatBytes(limit)}, and this one has ${formatBytes(left)} left. ` +
      'Delete unused problems or attachments, whose room comes back within two days, or ask an admin to raise ' +
      'LINEJUDGE_STORED_MIB.',
  );

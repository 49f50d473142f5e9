// A file counts once towards its holder's quota, for as long as it takes room on the disk.

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../app.ts';

/** A member of staff, or the pictures drawn for one contestant. */
export type Holder = `account ${number}` | `pictures ${number}`;

/** A smaller file takes a whole block of the disk all the same. */
export const MIN_CHARGED_BYTES = 4096;
const ROWS_AT_ONCE = 500;

export const costOf = ({ size }: Pick<BlobRef, 'size'>): number => Math.max(size, MIN_CHARGED_BYTES);

/** Zero once the quota is used up. */
export const bytesLeft = ({ db, settings }: App, holder: Holder): number =>
  Math.max(0, settings.limits.storedBytes - db.number('SELECT bytes FROM quota_usage WHERE holder = ?', holder));

export const isCharged = ({ db }: App, holder: Holder, { hash }: BlobRef): boolean =>
  db.exists('SELECT 1 FROM charged_files WHERE holder = ? AND blob = ?', holder, hash);

/** Counts a file, whether or not it fits. */
export function charge({ db }: App, holder: Holder, file: BlobRef): void {
  const sql = `INSERT INTO charged_files (holder, blob, bytes, charged_at) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET charged_at = excluded.charged_at`;
  db.run(sql, holder, file.hash, costOf(file), Date.now());
}

/** Charges a file to the quota if it fits, and returns whether it did. */
export function chargeIfItFits(app: App, holder: Holder, file: BlobRef): boolean {
  const fits = isCharged(app, holder, file) || costOf(file) <= bytesLeft(app, holder);
  if (fits) charge(app, holder, file);
  return fits;
}

/** Gives back the room of files that are no longer used, unless they have been sent again since `chargedBefore`. */
export async function refundUnused(
  { db }: App,
  isUsed: (hash: string) => boolean,
  chargedBefore: number,
): Promise<void> {
  const next = 'SELECT rowid AS id, blob FROM charged_files WHERE rowid > ? ORDER BY rowid LIMIT ?';
  const refundAfter = (last: number): number | undefined => {
    const rows = db.all<{ id: number; blob: string }>(next, last, ROWS_AT_ONCE);
    for (const { id, blob } of rows)
      if (!isUsed(blob)) db.run('DELETE FROM charged_files WHERE rowid = ? AND charged_at < ?', id, chargedBefore);
    return rows.at(-1)?.id;
  };
  for (let last: number | undefined = 0; last !== undefined; )
    last = await db.sharedTransaction(refundAfter.bind(null, last), { mayBeLost: true });
}

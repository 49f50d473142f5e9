import type { App } from '../../base/app.ts';
import { receivePicture } from '../../base/uploads/picture.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import type { Contest } from './contests.ts';

const MAX_BYTES = 8 * 2 ** 20;

/** Without a file, the contest's picture is removed. */
export function receiveContestPicture(app: App, contest: Contest, upload: Upload): Promise<void> {
  return receivePicture(app.blobs, upload, MAX_BYTES, (picture) => {
    const sql = 'UPDATE contests SET picture_hash = ?, picture_name = ? WHERE id = ?';
    app.db.run(sql, picture?.hash ?? null, picture?.name ?? null, contest.id);
  });
}

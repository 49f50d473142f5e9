import type { App } from '../../base/app.ts';
import { invalid } from '../../base/refusal.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import type { Contest } from './contests.ts';

const MAX_BYTES = 8 * 2 ** 20;

/** Takes the file `picture`. Without a file, the contest's picture is removed. */
export function receivePicture(app: App, contest: Contest, upload: Upload): Promise<void> {
  return Staging.during(app.blobs, async (staging) => {
    const limits = { fileBytes: MAX_BYTES, totalBytes: MAX_BYTES, files: 1 };
    const [file] = (await upload.receive(staging, limits)).files;
    const type = file && /\.(svg|png|jpe?g|gif|webp)$/i.exec(file.name)?.[0].toLowerCase();
    if (file && !type) throw invalid('Choose an SVG, PNG, JPEG, GIF or WebP file.').at('picture');
    const [hash, name] = file ? [(await staging.keep(file)).hash, `picture${type}`] : [null, null];
    upload.confirmSender();
    app.db.run('UPDATE contests SET picture_hash = ?, picture_name = ? WHERE id = ?', hash, name, contest.id);
  });
}

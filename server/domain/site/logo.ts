import type { App } from '../../base/app.ts';
import { invalid } from '../../base/refusal.ts';
import { receivePicture } from '../../base/uploads/picture.ts';
import type { Upload } from '../../base/uploads/upload.ts';

const MAX_BYTES = 2 ** 20;

export function receiveLogo(app: App, upload: Upload): Promise<void> {
  return receivePicture(app.blobs, upload, MAX_BYTES, (picture) => {
    if (!picture) throw invalid('Choose a file.').at('picture');
    app.db.run('UPDATE site SET logo_hash = ?, logo_name = ?', picture.hash, picture.name);
  });
}

export function removeLogo({ db }: App): void {
  db.run("UPDATE site SET logo_hash = NULL, logo_name = ''");
}

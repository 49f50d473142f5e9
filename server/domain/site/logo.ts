import { readFileSync } from 'node:fs';
import type { App } from '../../base/app.ts';
import { invalid } from '../../base/refusal.ts';
import { PICTURE_SIGNATURES, receivePicture } from '../../base/uploads/picture.ts';
import type { Upload } from '../../base/uploads/upload.ts';

const MAX_BYTES = 2 ** 20;

/** A broken logo would be on every page, so its content is checked and not only its name. */
function typeOf(content: string): string {
  const formats = Object.entries({ ...PICTURE_SIGNATURES, svg: /<svg[\s/>]/ });
  const [type] = formats.find(([, signature]) => signature.test(content)) ?? [];
  if (type) return type;
  throw invalid('This file holds no picture. Choose an SVG, PNG, JPEG, GIF or WebP file.').at('picture');
}

export function receiveLogo(app: App, upload: Upload): Promise<void> {
  return receivePicture(app.blobs, upload, MAX_BYTES, (picture) => {
    if (!picture) throw invalid('Choose a file.').at('picture');
    const type = typeOf(readFileSync(app.blobs.pathOf(picture.hash), 'latin1'));
    app.db.run('UPDATE site SET logo_hash = ?, logo_name = ?', picture.hash, `logo.${type}`);
  });
}

export function removeLogo({ db }: App): void {
  db.run("UPDATE site SET logo_hash = NULL, logo_name = ''");
}

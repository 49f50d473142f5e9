import type { DiskBlobs } from '../../../common/blobs/disk-blobs.ts';
import { invalid } from '../refusal.ts';
import { Staging } from './staging.ts';
import type { Upload } from './upload.ts';

/** How each format's files begin. */
export const PICTURE_SIGNATURES = { png: /^\x89PNG/, jpg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s };

/** Takes the file `picture`. `store` gets its hash and a name with its type, or null where no file was sent. */
export function receivePicture(
  blobs: DiskBlobs,
  upload: Upload,
  maxBytes: number,
  store: (picture: { hash: string; name: string } | null) => void,
): Promise<void> {
  return Staging.during(blobs, async (staging) => {
    const [file] = (await upload.receive(staging, { fileBytes: maxBytes, totalBytes: maxBytes, files: 1 })).files;
    const type = file && /\.(svg|png|jpe?g|gif|webp)$/i.exec(file.name)?.[0].toLowerCase();
    if (file && !type) throw invalid('Choose an SVG, PNG, JPEG, GIF or WebP file.').at('picture');
    const picture = file ? { hash: (await staging.keep(file)).hash, name: `picture${type}` } : null;
    upload.confirmSender();
    store(picture);
  });
}

import type { BlobRef, Blobs, Chunks } from '../../common/blobs/blobs.ts';
import { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import type { Workshop } from '../handlers/workshop.ts';

/** Lends a workshop whose new blobs last only as long as `use`, so that trying a problem out never fills the store. */
export function withScratchBlobs<Result>(
  workshop: Workshop,
  use: (workshop: Workshop) => Promise<Result>,
): Promise<Result> {
  return workshop.runner.inScratchFolder((folder) => {
    const scratch = new DiskBlobs(folder);
    const own = new Set<string>();
    const blobs: Blobs = {
      locate: (hash) => (own.has(hash) ? scratch : workshop.blobs).locate(hash),
      async put(content: Chunks): Promise<BlobRef> {
        const blob = await scratch.put(content);
        own.add(blob.hash);
        return blob;
      },
    };
    return use({ ...workshop, blobs });
  });
}

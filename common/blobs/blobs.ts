export interface BlobRef {
  /** SHA-256 of the content, in hex. */
  hash: string;
  size: number;
}

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** All that a worker needs of storage. */
export interface Blobs {
  /** A local file with this content, checked against its hash, to be read only. */
  locate(hash: string): Promise<string>;
  put(content: Chunks): Promise<BlobRef>;
}

/** The content is gone for good, so asking again is no use. */
export class BlobLost extends Error {
  constructor(hash: string) {
    super(
      `The file ${hash} is missing or damaged in the data folder. Copy it back from a backup, or have it sent again.`,
    );
  }
}

/** Storage cannot be used just now. The job is not at fault. */
export class Unavailable extends Error {}

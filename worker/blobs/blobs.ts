export interface BlobRef {
  /** SHA-256 of the content, in hex. */
  hash: string;
  size: number;
}

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** All that a worker needs of storage. */
export interface Blobs {
  /** A local file with this content, to be read only. */
  locate(hash: string): Promise<string>;
  put(content: Chunks): Promise<BlobRef>;
}

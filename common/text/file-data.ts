import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';

/** A file's path, or the very bytes of a small one, which need never be on disk. */
export type FileData = string | Buffer;

export const streamOf = (data: FileData): Readable =>
  typeof data === 'string' ? createReadStream(data) : Readable.from(data, { objectMode: false });

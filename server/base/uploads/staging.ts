import { hash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import type { BlobRef, Chunks } from '../../../common/blobs/blobs.ts';
import type { DiskBlobs } from '../../../common/blobs/disk-blobs.ts';
import type { FileData } from '../../../common/text/file-data.ts';
import { HEAD_BYTES } from '../../../common/text/file-kind.ts';
import * as said from '../../../common/words/quantities.ts';
import type { Words } from '../../../common/words/say.ts';
import { say } from '../../../common/words/say.ts';
import { tooLarge } from '../refusal.ts';

export interface StagedFile extends BlobRef {
  name: string;
  /** One that is no more than its head is not put on disk until it is kept. */
  data: FileData;
  /** Its first bytes, which tell what kind of file it is. */
  head: Buffer;
}

export interface SizeLimits {
  fileBytes: number;
  totalBytes: number;
  files: number;
}

/** Counts files and bytes as they stream past, and refuses at the first one too many. */
export class Allowance {
  private files = 0;
  private bytes = 0;

  constructor(readonly limits: SizeLimits) {}

  async *meter(name: Words, content: Chunks): AsyncIterable<Buffer> {
    this.admit(name, 0);
    let size = 0;
    for await (const chunk of content) {
      size += chunk.length;
      this.bytes += chunk.length;
      this.check(name, size, 0);
      yield chunk;
    }
  }

  /** Counts a file whose size is known, without reading it. */
  admit(name: Words, size: number): void {
    this.files += 1;
    this.bytes += size;
    this.check(name, size, 0);
  }

  /** Refuses if a file of this size, with `coming` more bytes to be counted, would be over a limit. */
  check(name: Words, size: number, coming: number): void {
    const { fileBytes, totalBytes, files } = this.limits;
    if (size > fileBytes)
      throw tooLarge(
        say('{file} is larger than the limit of {limit} for one file.', { file: name, limit: said.bytes(fileBytes) }),
      );
    if (this.files > files)
      throw tooLarge(say('There are more files than the limit of {files}. Send fewer at a time.', { files }));
    if (this.bytes + coming > totalBytes) {
      throw tooLarge(
        say('With {file}, the files pass the limit of {limit} in all. Send fewer at a time.', {
          file: name,
          limit: said.bytes(totalBytes),
        }),
      );
    }
  }
}

/** The files of one request. Those not kept are removed when it ends, so a refusal leaves nothing behind. */
export class Staging {
  private static readonly underWay = new Set<Staging>();
  private readonly unkept = new Set<string>();
  private readonly kept: string[] = [];
  /** May refuse a file, as a quota does. */
  beforeKeep?: (file: BlobRef) => Promise<void>;

  private constructor(readonly blobs: DiskBlobs) {}

  static async during<Result>(blobs: DiskBlobs, work: (staging: Staging) => Promise<Result>): Promise<Result> {
    const staging = new Staging(blobs);
    Staging.underWay.add(staging);
    try {
      return await work(staging);
    } finally {
      Staging.underWay.delete(staging);
      await Promise.all([...staging.unkept].map((path) => rm(path, { force: true })));
    }
  }

  /** Blobs that a row may be about to name. */
  static keptJustNow(): string[] {
    return [...Staging.underWay].flatMap(({ kept }) => kept);
  }

  async add(name: string, content: Chunks): Promise<StagedFile> {
    const chunks = inTurn(content);
    const { start, isWhole } = await readPast(HEAD_BYTES, chunks);
    if (isWhole) return { name, head: start, data: start, hash: hash('sha256', start), size: start.length };
    const { path, ...blob } = await this.blobs.stage(inTurn([start], chunks)).finally(() => chunks.return());
    this.unkept.add(path);
    return { name, head: Buffer.from(start.subarray(0, HEAD_BYTES)), data: path, ...blob };
  }

  /** Lets a file outlast the request without storing it. The returned function removes it, and so does a restart. */
  detach({ data }: StagedFile): () => Promise<void> {
    if (typeof data !== 'string') return async () => {};
    this.unkept.delete(data);
    return () => rm(data, { force: true });
  }

  async keep({ data, hash, size }: StagedFile): Promise<BlobRef> {
    await this.beforeKeep?.({ hash, size });
    this.kept.push(hash);
    if (typeof data !== 'string') return this.blobs.put([data]);
    const kept = await this.blobs.keep({ path: data, hash, size });
    this.unkept.delete(data);
    return kept;
  }
}

async function* inTurn(...parts: Chunks[]): AsyncGenerator<Buffer, void> {
  for (const part of parts) yield* part;
}

/** Stops as soon as it has more than `bytes`, and leaves the rest to be read. */
async function readPast(bytes: number, chunks: AsyncIterator<Buffer>): Promise<{ start: Buffer; isWhole: boolean }> {
  let start = Buffer.alloc(0);
  while (start.length <= bytes) {
    const { done, value } = await chunks.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  return { start, isWhole: start.length <= bytes };
}

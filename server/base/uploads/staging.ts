import { hash } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { opendir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobRef, Chunks } from '../../../common/blobs/blobs.ts';
import type { DiskBlobs, StagedBlob } from '../../../common/blobs/disk-blobs.ts';
import type { FileData } from '../../../common/text/file-data.ts';
import { HEAD_BYTES } from '../../../common/text/file-kind.ts';
import * as said from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import { inBatches } from '../in-slices.ts';
import { tooLarge } from '../refusal.ts';
import { refuseIfNoRoom, whileRoomIn } from '../storage/disk.ts';

/** An archive's clutter and folders are not unpacked, but listing them takes time too. */
const ENTRIES_PER_FILE = 4;
/** An entry counts once for each block of this size that its headers take. */
const HEADER_BYTES_PER_ENTRY = 4096;
/** Each file that is kept takes a thread of the pool for its sync, and other requests need those too. */
const KEPT_AT_ONCE = 2;

export interface StagedFile extends BlobRef {
  name: string;
  /** A file that fits in `head` stays in memory until it is kept. */
  data: FileData;
  /** The file's first bytes, which tell what kind of file it is. */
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
  private entries = 0;

  constructor(readonly limits: SizeLimits) {}

  async *meter(name: Text, content: Chunks): AsyncIterable<Buffer> {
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
  admit(name: Text, size: number): void {
    this.files += 1;
    this.bytes += size;
    this.check(name, size, 0);
  }

  /** Counts entries of an archive, whether or not they are wanted. */
  list(archive: Text, entries: number, headerBytes = 0): void {
    const { files } = this.limits;
    this.entries += Math.max(entries, Math.ceil(headerBytes / HEADER_BYTES_PER_ENTRY));
    if (this.entries > files * ENTRIES_PER_FILE)
      throw tooLarge(say('{file} holds more files than the limit of {files}.', { file: archive, files }));
  }

  /** Counts the bytes of an unwanted file that must be unpacked to reach the next. */
  skip(name: Text, size: number): void {
    this.bytes += size;
    this.check(name, 0, 0);
  }

  /** Refuses if a file of this size, with `coming` more bytes to be counted, would be over a limit. */
  check(name: Text, size: number, coming: number): void {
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
  private readonly folders: string[] = [];
  private readonly kept: string[] = [];
  /** May refuse files, as a quota does. */
  beforeKeep?: (files: BlobRef[]) => Promise<void>;

  /** Only `during` removes what is left. Without it, somebody must remove the temporary folder of `blobs`. */
  constructor(readonly blobs: DiskBlobs) {}

  static async during<Result>(blobs: DiskBlobs, work: (staging: Staging) => Promise<Result>): Promise<Result> {
    const staging = new Staging(blobs);
    Staging.underWay.add(staging);
    try {
      return await work(staging);
    } finally {
      Staging.underWay.delete(staging);
      await Promise.all([...staging.unkept].map((path) => rm(path, { force: true })));
      for (const folder of staging.folders) await removeFolder(folder);
    }
  }

  /** Blobs that a row may be about to name. */
  static keptJustNow(): string[] {
    return [...Staging.underWay].flatMap(({ kept }) => kept);
  }

  /** Makes a folder for the files that another process stages for this request. */
  newFolder(): string {
    const folder = mkdtempSync(join(this.blobs.temporaryFolder, 'parser-'));
    this.folders.push(folder);
    return folder;
  }

  async add(name: string, given: Chunks): Promise<StagedFile> {
    const { start, content, close } = await peek(HEAD_BYTES, given);
    if (start.length <= HEAD_BYTES)
      return { name, head: start, data: start, hash: hash('sha256', start), size: start.length };
    const { path, ...blob } = await this.blobs.stage(whileRoomIn(this.blobs.folder, content)).finally(close);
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
    await this.beforeKeep?.([{ hash, size }]);
    this.kept.push(hash);
    if (typeof data !== 'string') {
      refuseIfNoRoom(this.blobs.folder, size);
      return this.blobs.put([data]);
    }
    const kept = await this.blobs.keep({ path: data, hash, size });
    this.unkept.delete(data);
    return kept;
  }

  /** Stores files that were staged in a `newFolder`. If `beforeKeep` refuses them, none is stored. */
  async keepAll(files: StagedBlob[]): Promise<void> {
    await this.beforeKeep?.(files);
    for (const { hash } of files) this.kept.push(hash);
    for (const some of inBatches(files, KEPT_AT_ONCE)) await Promise.all(some.map((file) => this.blobs.keep(file)));
  }
}

/** A recursive `rm` starts on all of a folder's files at once, and for thousands that holds up the server's thread. */
async function removeFolder(folder: string): Promise<void> {
  const entries = await opendir(folder).catch(() => []);
  for await (const { name } of entries) await rm(join(folder, name), { force: true });
  await rm(folder, { force: true, recursive: true });
}

async function* inTurn(...parts: Chunks[]): AsyncGenerator<Buffer, void> {
  for (const part of parts) yield* part;
}

interface Peeked {
  /** The first bytes: more than were asked for, unless the content is shorter. */
  start: Buffer;
  /** The whole content, from its first byte. */
  content: Chunks;
  close(): Promise<unknown>;
}

/** Reads the start of some content, and leaves all of it to be read. */
export async function peek(bytes: number, content: Chunks): Promise<Peeked> {
  const chunks = inTurn(content);
  let start = Buffer.alloc(0);
  while (start.length <= bytes) {
    const { done, value } = await chunks.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  return { start, content: inTurn([start], chunks), close: () => chunks.return() };
}

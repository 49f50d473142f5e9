import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { CTRL_Z, isWhitespace } from './bytes.ts';
import { detectEncoding, type Encoding, marksLength, unitAt } from './encoding.ts';
import type { FileData } from './file-data.ts';
import { HEAD_BYTES } from './file-kind.ts';
import { pace } from './pace.ts';

/** A stream whose buffers are reused: each chunk is valid, and may be overwritten, until the next is asked for. */
export type Chunks = AsyncGenerator<Buffer, void>;

const CHUNK_BYTES = 64 * 1024;
const TAIL_BYTES = 256;

/**
 * An open file, with its encoding and the bounds of its text.
 * Reads are synchronous and paced: for cached files, a trip through the thread pool costs more than the read.
 */
export class TextFile {
  readonly size: number;
  readonly head: Buffer;
  readonly encoding: Encoding;
  /** Where the text starts, after any byte-order mark. */
  readonly start: number;
  /** Where the text ends, before any closing Ctrl-Z. */
  readonly end: number;
  readonly chunkBytes: number;
  readonly #descriptor: number | null = null;
  /** The whole content, if the file is small. */
  readonly #whole: Buffer | null = null;
  #validUtf8: Promise<boolean> | null = null;

  /** `chunkBytes` must be at least 4, the longest character. */
  constructor(data: FileData, chunkBytes: number = CHUNK_BYTES) {
    this.chunkBytes = chunkBytes;
    if (typeof data === 'string') this.#descriptor = openSync(data, 'r');
    else this.#whole = data;
    try {
      this.size = this.#whole?.length ?? fstatSync(this.#descriptor as number).size;
      this.head = this.slice(0, Math.min(HEAD_BYTES, this.size));
      if (this.head.length === this.size) this.#whole = this.head;
      this.encoding = detectEncoding(this.head);
      this.start = marksLength(this.head, this.encoding);
      this.end = this.#findEnd();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close(): void {
    if (this.#descriptor !== null) closeSync(this.#descriptor);
  }

  /** Fills `target` from `position` on. */
  read(target: Buffer, position: number): Buffer {
    for (let filled = this.#whole?.copy(target, 0, position) ?? 0; filled < target.length; ) {
      const count =
        this.#descriptor === null
          ? 0
          : readSync(this.#descriptor, target, filled, target.length - filled, position + filled);
      if (count === 0) throw new Error('The file became shorter while it was being read.');
      filled += count;
    }
    return target;
  }

  slice(start: number, end: number): Buffer {
    return this.read(Buffer.allocUnsafe(end - start), start);
  }

  /** The undecoded bytes of a range, never cut inside a character. */
  async *chunks(start: number, end: number): Chunks {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(this.chunkBytes, end - start)));
    for (let position = start; position < end; ) {
      await pace();
      const read = this.read(buffer.subarray(0, end - position), position);
      const chunk = position + read.length === end ? read : read.subarray(0, wholeCharacters(read, this.encoding));
      position += chunk.length;
      yield chunk;
    }
  }

  /** Whether decoding has so far had to choose between UTF-8 and Windows-1252. */
  get beyondAscii(): boolean {
    return this.#validUtf8 !== null;
  }

  /** Whether all of the text is valid UTF-8. The first call reads the file. */
  isUtf8(): Promise<boolean> {
    this.#validUtf8 ??= (async (): Promise<boolean> => {
      for await (const chunk of this.chunks(this.start, this.end)) if (!isUtf8(chunk)) return false;
      return true;
    })();
    return this.#validUtf8;
  }

  /** Whether the file is in some code page. Which one cannot be told, and it is read as Windows-1252. */
  async isInCodePage(): Promise<boolean> {
    return this.encoding.unitBytes === 1 && !(await this.isUtf8());
  }

  /** A Ctrl-Z ends the text only if nothing but whitespace follows it, so that it never hides anything. */
  #findEnd(): number {
    const { unitBytes } = this.encoding;
    const oddBytes = this.size % unitBytes;
    const tailStart = Math.max(this.start, this.size - oddBytes - TAIL_BYTES);
    const tail = this.slice(tailStart, this.size);
    // `copy` on Windows appends a single byte, whatever the encoding.
    if (oddBytes > 1 || (oddBytes === 1 && tail.at(-1) !== CTRL_Z)) return this.size;
    let end = this.size - oddBytes;
    for (let at = tail.length - oddBytes - unitBytes; at >= 0; at -= unitBytes) {
      const unit = unitAt(tail, at, this.encoding);
      if (unit === CTRL_Z) end = tailStart + at;
      else if (!isWhitespace(unit)) break;
    }
    return end;
  }
}

export async function withTextFile<Result>(
  data: FileData,
  work: (file: TextFile) => Promise<Result>,
  chunkBytes?: number,
): Promise<Result> {
  const file = new TextFile(data, chunkBytes);
  try {
    return await work(file);
  } finally {
    file.close();
  }
}

/** The length of `bytes` without a last character that may be incomplete. */
function wholeCharacters(bytes: Buffer, encoding: Encoding): number {
  const length = bytes.length - (bytes.length % encoding.unitBytes);
  if (encoding.unitBytes === 4) return length;
  if (encoding.unitBytes === 2) {
    const endsInHighSurrogate = (unitAt(bytes, length - 2, encoding) & 0xfc00) === 0xd800;
    return endsInHighSurrogate ? length - 2 : length;
  }
  for (let at = length - 1; at >= length - 3; at--) if ((bytes[at] as number) >= 0xc0) return at;
  return length;
}

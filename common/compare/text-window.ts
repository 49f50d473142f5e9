import { NO_BYTES } from '../text/bytes.ts';
import type { Chunks } from '../text/text-file.ts';

/** The unread part of a stream, held in one piece from `at` to `end`. */
export class TextWindow {
  bytes: Buffer = NO_BYTES;
  at = 0;
  end = 0;
  /** How many bytes of the stream came before `bytes[0]`. */
  origin = 0;
  /** Whether the stream has nothing beyond `end`. */
  complete = false;
  readonly #chunks: Chunks | null;

  /** Without a stream, the owner points the window at bytes of its own. */
  constructor(chunks: Chunks | null) {
    this.#chunks = chunks;
  }

  /** Reads until `wanted` bytes are unread or the stream is over. This may move the bytes. */
  async fill(wanted: number): Promise<void> {
    if (this.complete || this.end - this.at >= wanted) return;
    this.bytes.copyWithin(0, this.at, this.end);
    this.origin += this.at;
    this.end -= this.at;
    this.at = 0;
    while (!this.complete && this.end < wanted) {
      const chunk = (await this.#chunks?.next())?.value;
      if (chunk) this.#append(chunk);
      else this.complete = true;
    }
  }

  #append(chunk: Buffer): void {
    if (this.end + chunk.length > this.bytes.length) {
      const larger = Buffer.allocUnsafe(2 * this.end + chunk.length);
      this.bytes.copy(larger, 0, 0, this.end);
      this.bytes = larger;
    }
    this.end += chunk.copy(this.bytes, this.end);
  }
}

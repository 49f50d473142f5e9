import { type Cipher, createCipheriv, createHash } from 'node:crypto';

const ZEROS = Buffer.alloc(65_536);

/** Repeatable random choices. They come from a cipher, so an input tells nothing about the seed behind it. */
export class Random {
  readonly #keystream: Cipher;
  #bytes: Buffer = Buffer.alloc(0);
  #offset = 0;

  constructor(seed: string) {
    this.#keystream = createCipheriv('aes-256-ctr', createHash('sha256').update(seed).digest(), Buffer.alloc(16));
  }

  /** An integer from 0 to `limit` - 1. */
  below(limit: number): number {
    if (this.#offset === this.#bytes.length) {
      this.#bytes = this.#keystream.update(ZEROS);
      this.#offset = 0;
    }
    const word = this.#bytes.readUInt32LE(this.#offset);
    this.#offset += 4;
    return Math.floor((word / 2 ** 32) * limit);
  }

  /** An integer from `min` to `max`, both included. */
  between(min: number, max: number): number {
    return min + this.below(max - min + 1);
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.below(items.length)];
    if (item === undefined) throw new RangeError('There is nothing to pick from.');
    return item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, rank: this.below(2 ** 30) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }
}

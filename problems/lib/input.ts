import { text } from 'node:stream/consumers';

/** Hands out the words of a valid input in order, whatever lines they are on. */
export class Input {
  readonly #words: string[];
  #next = 0;

  constructor(written: string) {
    this.#words = written.match(/\S+/g) ?? [];
  }

  word(): string {
    const word = this.#words[this.#next++];
    if (word === undefined) throw new RangeError('The input ends too early.');
    return word;
  }

  number(): number {
    return Number(this.word());
  }

  words(count: number): string[] {
    return Array.from({ length: count }, () => this.word());
  }

  numbers(count: number): number[] {
    return this.words(count).map(Number);
  }
}

export const readInput = async (): Promise<Input> => new Input(await text(process.stdin));

import { isAscii } from 'node:buffer';
import { foldLetters, isAsciiText, MAX_MARKS, normalised } from '../text/letters.ts';
import { type LookAlike, withoutLookAlikes } from '../text/look-alikes.ts';
import type { Chunks } from '../text/text-file.ts';
import type { StoredText } from '../words/phrases.ts';
import type { Side } from './file-pair.ts';

const WEIGHT: Record<Side, number> = { output: 1, answer: -1 };
/** The last letter, whose accents may yet follow in the next chunk. */
const LAST_LETTER = /\P{M}\p{M}*$/u;
const CAPITALS = /(?![A-Z])\p{Lu}/gu;

/**
 * Removes the differences of spelling beyond ASCII from two texts, and keeps count of which text had more of each.
 * Each chunk of a text must hold whole characters.
 */
export class Spelling {
  /** Whether either text has so far had anything but ASCII. */
  isBeyondAscii = false;
  readonly #lookAlikes = new Map<LookAlike, number>();
  #capitals = 0;
  #decomposed = 0;

  async *withoutLookAlikes(text: Chunks, side: Side): Chunks {
    const counted = (lookAlike: LookAlike): string => {
      this.#lookAlikes.set(lookAlike, (this.#lookAlikes.get(lookAlike) ?? 0) + WEIGHT[side]);
      return lookAlike.plain;
    };
    for await (const chunk of text) {
      if (isAscii(chunk)) {
        yield chunk;
        continue;
      }
      this.isBeyondAscii = true;
      const written = chunk.toString();
      const plain = withoutLookAlikes(written, counted);
      yield plain === written ? chunk : Buffer.from(plain);
    }
  }

  async *withLettersFolded(text: Chunks, side: Side): Chunks {
    let held = '';
    for await (const chunk of text) {
      const letters = held + chunk.toString();
      const cut = letters.length - (LAST_LETTER.exec(letters.slice(-2 * MAX_MARKS))?.[0].length ?? 0);
      held = letters.slice(cut);
      yield this.#folded(letters.slice(0, cut), side);
    }
    yield this.#folded(held, side);
  }

  #folded(text: string, side: Side): Buffer {
    if (isAsciiText(text)) return Buffer.from(text, 'latin1');
    const composed = normalised(text, 'NFC');
    this.#decomposed += WEIGHT[side] * (text.length - composed.length);
    this.#capitals += WEIGHT[side] * (composed.match(CAPITALS)?.length ?? 0);
    return Buffer.from(foldLetters(composed));
  }

  get differsInCase(): boolean {
    return this.#capitals !== 0;
  }

  /** Names one character of each kind, and prefers a look-alike that the answer has and the output lacks. */
  causes(): StoredText[] {
    const byKind = new Map<LookAlike['kind'], StoredText>();
    for (const [{ kind, character }, surplus] of this.#lookAlikes) {
      if (surplus < 0) byKind.set(kind, { code: 'look-alike-wanted', kind, character });
      else if (surplus > 0 && !byKind.has(kind)) byKind.set(kind, { code: 'look-alike', kind, character });
    }
    const normalForm: StoredText = { code: this.#decomposed > 0 ? 'compose-letters' : 'decompose-letters' };
    return [...byKind.values(), ...(this.#decomposed === 0 ? [] : [normalForm])];
  }
}

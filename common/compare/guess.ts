import { readText } from '../text/clean-text.ts';
import type { FileData } from '../text/file-data.ts';
import { foldLetters } from '../text/letters.ts';
import { withoutLookAlikes } from '../text/look-alikes.ts';
import { withTextFile } from '../text/text-file.ts';

/** A guess is what a contestant sends as a puzzle's answer. The longest one fits in this, in any encoding. */
export const MAX_GUESS_BYTES = 4096;

export const MAX_GUESS_LENGTH = 200;

/**
 * Equal for guesses that differ only in letter case, in spaces and line breaks around or repeated between words, in
 * Unicode's normal form, or in look-alikes such as curly quotes. Accents and punctuation count.
 */
export const plainGuess = (text: string): string =>
  foldLetters(withoutLookAlikes(text)).toUpperCase().replace(/\s+/g, ' ').trim();

export const isAcceptedGuess = (answers: string[], guess: string): boolean =>
  answers.map(plainGuess).includes(plainGuess(guess));

/** Reads a guess as any output is read, whatever its encoding. */
export const readGuess = (data: FileData): Promise<string> =>
  withTextFile(data, async (file) => {
    const chunks: Buffer[] = [];
    for await (const chunk of readText(file, 0)) chunks.push(Buffer.from(chunk));
    return Buffer.concat(chunks).toString().trim();
  });

import { createHash } from 'node:crypto';
import { compileMasks, masked } from '../../common/compare/masks.ts';
import type { ComparisonRules } from '../../common/compare/rules.ts';
import type { Likeness } from '../../common/jobs.ts';
import { readText } from '../../common/text/clean-text.ts';
import { withTextFile } from '../../common/text/text-file.ts';
import { dataOf, type Workshop } from './workshop.ts';

/** A larger file is known by its bytes alone. */
const MAX_READ_BYTES = 2 * 2 ** 20;
const BITS_IN_A_DIGIT = Math.log2(10);
/** Of two-way answers, about as many agree by chance as differ. */
const BITS_IN_A_WORD = 2;
const AMPLE_BITS = 1000;

/** The file's words, without what a copier's editor or team number would change. */
async function wordsOf(workshop: Workshop, hash: string, { masks }: ComparisonRules): Promise<string[] | null> {
  return withTextFile(await dataOf(workshop, hash), async (file) => {
    if (file.size > MAX_READ_BYTES) return null;
    const chunks: Buffer[] = [];
    for await (const chunk of masked(readText(file, 0), compileMasks(masks, false))) chunks.push(Buffer.from(chunk));
    return Buffer.concat(chunks).toString().toLowerCase().match(/\S+/g) ?? [];
  });
}

/** What identifies an output, and how unlikely it is to have strayed so far from its own answer by chance. */
export async function likenessOf(
  workshop: Workshop,
  rules: ComparisonRules,
  output: string,
  ownAnswer: string | null,
): Promise<Likeness> {
  const words = await wordsOf(workshop, output, rules);
  if (!words) return { fingerprint: output, evidenceBits: AMPLE_BITS };
  const answerWords = (ownAnswer && (await wordsOf(workshop, ownAnswer, rules))) || [];
  let evidenceBits = 0;
  for (const [index, word] of words.entries()) {
    if (word !== answerWords[index]) evidenceBits += word.replace(/\D/g, '').length * BITS_IN_A_DIGIT || BITS_IN_A_WORD;
    if (evidenceBits >= AMPLE_BITS) break;
  }
  return { fingerprint: createHash('sha256').update(words.join(' ')).digest('hex'), evidenceBits };
}

import { compareFiles as compareToPhrases } from '../../common/compare/compare-files.ts';
import { inWords } from '../../common/words/phrases.ts';

/** A comparison with its phrases as people read them. */
export async function compareFiles(...given) {
  const found = await compareToPhrases(...given);
  if (found.verdict === 'accepted') return found;
  return { ...found, cause: inWords(found.cause) || null, ...(found.summary && { summary: inWords(found.summary) }) };
}

import { compareFiles } from '../../common/compare/compare-files.ts';
import { defaultComparison } from '../../common/compare/rules.ts';
import type { Criteria, InputAndAnswer } from '../../common/jobs.ts';
import { readText } from '../../common/text/clean-text.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { HEAD_BYTES } from '../../common/text/file-kind.ts';
import { isAsciiText, normalised } from '../../common/text/letters.ts';
import { withoutLookAlikes } from '../../common/text/look-alikes.ts';
import { withTextFile } from '../../common/text/text-file.ts';
import { isValid } from '../../common/verdict.ts';
import type { StoredText } from '../../common/words/phrases.ts';
import { runCheckers } from './run-checkers.ts';
import { dataOf, type Workshop } from './workshop.ts';

/** An output's text, or an empty string if it is too long to have been typed. */
const shortText = (output: FileData): Promise<string> =>
  withTextFile(output, async (file) => {
    let text = '';
    if (file.size <= HEAD_BYTES) for await (const chunk of readText(file, 0)) text += chunk.toString();
    return text;
  });

async function formCause(right: FileData, output: FileData): Promise<StoredText[] | null> {
  const found = await compareFiles(right, output, defaultComparison);
  return found.verdict === 'presentation-error' ? found.cause : null;
}

/** Why a checker rejected a short output, if only its non-ASCII characters are to blame. */
export async function mistypedCause(
  workshop: Workshop,
  criteria: Criteria,
  against: InputAndAnswer,
  output: FileData,
): Promise<StoredText[] | null> {
  const text = criteria.comparison.mode === 'exact' ? '' : await shortText(output);
  if (isAsciiText(text)) return null;
  const plain = Buffer.from(normalised(withoutLookAlikes(text), 'NFC'));
  if (plain.toString() !== text && isValid((await runCheckers(workshop, criteria, against, plain)).verdict))
    return formCause(plain, output);
  // Only the answer can tell which letter case is the right one.
  return against.answer ? formCause(await dataOf(workshop, against.answer), output) : null;
}

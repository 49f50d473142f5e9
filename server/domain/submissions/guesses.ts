import { MAX_GUESS_BYTES, MAX_GUESS_LENGTH, plainGuess, readGuess } from '../../../common/compare/guess.ts';
import { say } from '../../../common/words/say.ts';
import { Refusal, tooLarge } from '../../base/refusal.ts';
import type { StagedFile } from '../../base/uploads/staging.ts';

/** Refuses what could be no puzzle's answer, so that it costs no try. It never looks at the accepted answers. */
export async function refuseUnfitGuess(file: StagedFile | undefined): Promise<void> {
  if (file && file.size > MAX_GUESS_BYTES)
    throw tooLarge(
      say('That is too long. An answer has at most {limit, number} characters.', { limit: MAX_GUESS_LENGTH }),
    );
  if (!file || plainGuess(await readGuess(file.data)) === '')
    throw new Refusal(400, 'no-output', say('Type your answer first.'));
}

// What a puzzle may consist of. It is an ordinary problem, whose one test case has an empty input.

import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { MAX_GUESS_LENGTH, plainGuess } from '../../../common/compare/guess.ts';
import { defaultTestSettings, emptyRules, type ProblemRules, type TestCaseContent } from './model.ts';

export const PUZZLE_TEST = 'answer';

const MAX_ANSWERS = 100;

const answer = z
  .string()
  .trim()
  .max(MAX_GUESS_LENGTH, { error: `An answer is limited to ${MAX_GUESS_LENGTH} characters.`, abort: true })
  .refine((text) => plainGuess(text) !== '', 'An answer must have a visible character.')
  .transform((text) => text.replace(/\s+/g, ' '));

export const acceptedAnswers = z
  .array(answer)
  .min(1, 'Give at least one accepted answer.')
  .max(MAX_ANSWERS, `Give at most ${MAX_ANSWERS} accepted answers.`);

export const puzzleTestCase = (emptyInput: BlobRef): TestCaseContent => ({
  name: PUZZLE_TEST,
  kind: 'secret',
  input: emptyInput,
  suppliedAnswer: null,
  recipe: null,
  settings: defaultTestSettings,
});

/** Whether the rules have nothing but the accepted answers. Anything else would be ignored in a puzzle. */
export const areOnlyAnswers = (rules: ProblemRules): boolean =>
  isDeepStrictEqual({ ...rules, puzzle: null }, emptyRules);

/** Whether this could be a puzzle's test case, of which only the points may be chosen. */
export function isPuzzleTestCase({ name, kind, input, suppliedAnswer, recipe, settings }: TestCaseContent): boolean {
  const isBare = name === PUZZLE_TEST && kind === 'secret' && input?.size === 0 && !suppliedAnswer && !recipe;
  const { maxScore } = settings;
  return isBare && maxScore !== null && isDeepStrictEqual(settings, { ...defaultTestSettings, maxScore });
}

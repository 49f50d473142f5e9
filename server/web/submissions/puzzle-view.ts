// The answer box that takes the place of a puzzle's test cases.
import { MAX_GUESS_LENGTH, readGuess } from '../../../common/compare/guess.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { dataOf } from '../../base/storage/small-outputs.ts';
import { PUZZLE_TEST } from '../../domain/problems/puzzles.ts';
import type { ListedOutput } from '../../domain/standings/read-outputs.ts';
import type { ProblemState } from './problem-state.ts';
import type { ShownTest } from './shown-tests.ts';

const GUESSES_LISTED = 10;

export interface PuzzleView {
  /** Null while guesses are refused. */
  form: { action: string; name: string; maxLength: number; rules: Text[] } | null;
  /** The latest first. */
  guesses: (Pick<ListedOutput, 'submissionId' | 'verdict' | 'isWithheld' | 'isRanked'> & { text: string })[];
  /** Empty until the answers are published. */
  answers: string[];
}

/** What was guessed. Empty if it has been erased or lost, or is closed with its problem. */
export const guessIn = async (app: App, { outputHash }: Pick<ListedOutput, 'outputHash'>): Promise<string> =>
  outputHash ? dataOf(app, outputHash).then(readGuess, () => '') : '';

function guessForm(state: ProblemState, { remaining }: ShownTest): PuzzleView['form'] {
  const { address, attempt, barrier, pace } = state;
  if (barrier || (attempt && attempt.status !== 'open')) return null;
  const rules = [say('Capital letters and extra spaces do not matter. Accents and punctuation do.')];
  if (state.counts === 'last') rules.push(say('Your last one counts.'));
  const left = Math.min(remaining ?? Number.POSITIVE_INFINITY, pace.leftToday ?? Number.POSITIVE_INFINITY);
  if (Number.isFinite(left))
    rules.push(
      say('You can send {answers, plural, one {# more answer} other {# more answers}} for now.', { answers: left }),
    );
  return { action: `${address}/submissions`, name: PUZZLE_TEST, maxLength: MAX_GUESS_LENGTH, rules };
}

/** `test` is missing for a moment after the puzzle is made. */
export async function puzzleView(app: App, state: ProblemState, test?: ShownTest): Promise<PuzzleView> {
  const latest = test?.outputs.slice(-GUESSES_LISTED).reverse() ?? [];
  return {
    form: test ? guessForm(state, test) : null,
    guesses: await Promise.all(latest.map(async (output) => ({ ...output, text: await guessIn(app, output) }))),
    answers: (test?.answerOpen && state.opened.revision.rules.puzzle?.answers) || [],
  };
}

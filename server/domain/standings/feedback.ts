import type { DifferenceRow } from '../../../common/compare/comparison.ts';
import type { Difference, Picture } from '../../../common/jobs.ts';
import { phrased, type StoredText } from '../../../common/words/phrases.ts';
import type { Text } from '../../../common/words/say.ts';
import type { FeedbackLevel } from '../contests/contests.ts';

export interface Feedback {
  message: Text;
  /** Where the output first differs, with its own text there. */
  place: { line: number; column: number; text: string | null } | null;
  rows: DifferenceRow[];
  adminMessage: string;
  picture: Picture | null;
}

export interface RawFeedback {
  picture: Picture | null;
  message: StoredText[];
  adminMessage: string;
  difference: Difference | null;
}

export const NO_FEEDBACK: Feedback = { message: '', place: null, rows: [], adminMessage: '', picture: null };

/** The one place that decides how much of a result is told. Each level is built from what it may show. */
export function feedbackAt(
  level: FeedbackLevel,
  { message, adminMessage, difference, picture }: RawFeedback,
): Feedback {
  const verdictOnly: Feedback = { ...NO_FEEDBACK, message: phrased(message), picture };
  if (level === 'verdict') return verdictOnly;

  const located: Feedback = difference
    ? {
        ...verdictOnly,
        message: phrased([...message, ...difference.summary]),
        place: { line: difference.line, column: difference.column, text: difference.outputLine },
      }
    : verdictOnly;
  return level === 'line' ? located : { ...located, rows: difference?.rows ?? [], adminMessage };
}

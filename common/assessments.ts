import type { Assessment } from './jobs.ts';
import { POINT, type Verdict } from './verdict.ts';
import { inWords, type StoredText, verbatim } from './words/phrases.ts';

export function unscored(verdict: Verdict, message: StoredText[], adminMessage = ''): Assessment {
  return { verdict, score: 0, message, adminMessage, difference: null };
}

export function judgeError(adminMessage: string): Assessment {
  return unscored('judge-error', [{ code: 'judge-error' }], adminMessage);
}

export const valueOfAssessment = ({ value, score }: Assessment): number => value ?? score / POINT;

export const withFinal = (shown: Assessment, final: Assessment): Assessment => ({
  ...shown,
  final: { value: valueOfAssessment(final), score: final.score },
});

/** An assessment's full text, with the parts that only a setter may read. */
export function toldInFull({ message, adminMessage, difference }: Assessment): string {
  return inWords([...(difference?.summary ?? []), ...message, ...verbatim(adminMessage)]);
}

import { judgeError, unscored } from '../../common/assessments.ts';
import { measureOf } from '../../common/checker-kinds.ts';
import { compareFiles } from '../../common/compare/compare-files.ts';
import { encodingFaultOf } from '../../common/compare/encoding-fault.ts';
import { isAcceptedGuess, readGuess } from '../../common/compare/guess.ts';
import type { Assessment, Criteria, InputAndAnswer } from '../../common/jobs.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { POINT } from '../../common/verdict.ts';
import { mistypedCause } from './mistyped.ts';
import { type Drawing, runCheckers } from './run-checkers.ts';
import { assessTable } from './tables.ts';
import { dataOf, type Workshop } from './workshop.ts';

async function assessByCheckers(
  workshop: Workshop,
  criteria: Criteria,
  against: InputAndAnswer,
  output: FileData,
  drawing: Drawing | undefined,
): Promise<Assessment> {
  const fault = await encodingFaultOf(against.answer && (await workshop.blobs.locate(against.answer)), output);
  if (fault?.isFatal) return unscored('presentation-error', [fault.cause]);
  const assessment = await runCheckers(workshop, criteria, against, output, drawing);
  const mistyped = assessment.verdict === 'wrong-answer' && (await mistypedCause(workshop, criteria, against, output));
  if (mistyped) return unscored('presentation-error', mistyped);
  if (!fault || assessment.verdict === 'accepted') return assessment;
  return { ...assessment, message: [...assessment.message, fault.cause] };
}

/** Judges one output against one input and its answer. `drawing` is called where a checker has run. */
export async function assess(
  workshop: Workshop,
  criteria: Criteria,
  against: InputAndAnswer,
  output: string,
  drawing?: Drawing,
): Promise<Assessment> {
  const accepted: Assessment = { ...unscored('accepted', []), score: criteria.maxScore ?? POINT };
  if (criteria.acceptedAnswers) {
    // A wrong guess is told nothing more: where it differs, or that it is close, would give away part of the answer.
    const guess = await readGuess(await dataOf(workshop, output));
    return isAcceptedGuess(criteria.acceptedAnswers, guess) ? accepted : unscored('wrong-answer', []);
  }
  const measure = measureOf(criteria);
  if (criteria.checkers.length > 0 && !measure)
    return assessByCheckers(workshop, criteria, against, await dataOf(workshop, output), drawing);
  if (against.answer === null) return judgeError('The test case has no answer, and the problem has no checker.');
  if (measure) return assessTable(workshop, criteria, measure, against.answer, output);

  if (output === against.answer) return accepted;
  const found = await compareFiles(
    await dataOf(workshop, against.answer),
    await dataOf(workshop, output),
    criteria.comparison,
  );
  if (found.verdict === 'accepted') return accepted;
  if (found.verdict === 'unreadable') return unscored('presentation-error', found.cause);
  const { verdict, cause, ...difference } = found;
  return { ...unscored(verdict, cause), difference };
}

import { judgeError, unscored } from '../../common/assessments.ts';
import { compareFiles } from '../../common/compare/compare-files.ts';
import { encodingFaultOf } from '../../common/compare/encoding-fault.ts';
import type { Assessment, Criteria, InputAndAnswer } from '../../common/jobs.ts';
import { POINT } from '../../common/verdict.ts';
import { runCheckers } from './run-checkers.ts';
import type { Workshop } from './workshop.ts';

async function assessByCheckers(
  workshop: Workshop,
  criteria: Criteria,
  against: InputAndAnswer,
  outputPath: string,
): Promise<Assessment> {
  const fault = await encodingFaultOf(against.answer && (await workshop.blobs.locate(against.answer)), outputPath);
  if (fault?.isFatal) return unscored('presentation-error', [fault.cause]);
  const assessment = await runCheckers(workshop, criteria, against, outputPath);
  if (!fault || assessment.verdict === 'accepted') return assessment;
  return { ...assessment, message: [...assessment.message, fault.cause] };
}

/** Judges one output against one input and its answer. */
export async function assess(
  workshop: Workshop,
  criteria: Criteria,
  against: InputAndAnswer,
  output: string,
): Promise<Assessment> {
  const { blobs } = workshop;
  if (criteria.checkers.length > 0) return assessByCheckers(workshop, criteria, against, await blobs.locate(output));
  if (against.answer === null) return judgeError('The test case has no answer, and the problem has no checker.');

  const accepted: Assessment = { ...unscored('accepted', []), score: criteria.maxScore ?? POINT };
  if (output === against.answer) return accepted;
  const found = await compareFiles(await blobs.locate(against.answer), await blobs.locate(output), criteria.comparison);
  if (found.verdict === 'accepted') return accepted;
  if (found.verdict === 'unreadable') return unscored('presentation-error', found.cause);
  const { verdict, cause, ...difference } = found;
  return { ...unscored(verdict, cause), difference };
}

import { judgeError, unscored, withFinal } from '../../common/assessments.ts';
import { compareFiles } from '../../common/compare/compare-files.ts';
import { encodingFaultOf } from '../../common/compare/encoding-fault.ts';
import type { Assessment, Criteria, InputAndAnswer } from '../../common/jobs.ts';
import type { MeasureName } from '../../common/table/measures.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { valued } from '../../common/values.ts';
import { POINT } from '../../common/verdict.ts';
import type { Phrase } from '../../common/words/phrases.ts';
import { inWords } from '../../common/words/phrases.ts';
import type { Drawing } from './run-checkers.ts';
import { runCheckers } from './run-checkers.ts';
import type { Workshop } from './workshop.ts';
import { dataOf } from './workshop.ts';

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
  if (!fault || assessment.verdict === 'accepted') return assessment;
  return { ...assessment, message: [...assessment.message, fault.cause] };
}

const answerFaultInWords = (fault: Phrase): string => `The answer cannot be read as a table. ${inWords([fault])}`;

async function assessTable(
  workshop: Workshop,
  criteria: Criteria,
  measure: MeasureName,
  answer: string,
  output: string,
): Promise<Assessment> {
  const { measureTable } = await import('../../common/table/measure-table.ts');
  const measured = await measureTable(await workshop.blobs.locate(answer), await dataOf(workshop, output), measure);
  if ('value' in measured) {
    const [shown, { finalValue }] = [valued(measured.value, criteria), measured];
    return finalValue === null ? shown : withFinal(shown, valued(finalValue, criteria));
  }
  return measured.isInAnswer
    ? judgeError(answerFaultInWords(measured.fault))
    : unscored('presentation-error', [measured.fault]);
}

/** Null unless outputs are measured against it as a table, and could not be. */
export async function tableAnswerFault(workshop: Workshop, criteria: Criteria, answer: string): Promise<string | null> {
  const { measure } = criteria.comparison;
  const own =
    measure && criteria.checkers.length === 0 && (await assessTable(workshop, criteria, measure, answer, answer));
  return own && own.verdict === 'judge-error' ? own.adminMessage : null;
}

/** Judges one output against one input and its answer. `drawing` is called where a checker has run. */
export async function assess(
  workshop: Workshop,
  criteria: Criteria,
  against: InputAndAnswer,
  output: string,
  drawing?: Drawing,
): Promise<Assessment> {
  if (criteria.checkers.length > 0)
    return assessByCheckers(workshop, criteria, against, await dataOf(workshop, output), drawing);
  if (against.answer === null) return judgeError('The test case has no answer, and the problem has no checker.');
  const { measure } = criteria.comparison;
  if (measure) return assessTable(workshop, criteria, measure, against.answer, output);

  const accepted: Assessment = { ...unscored('accepted', []), score: criteria.maxScore ?? POINT };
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

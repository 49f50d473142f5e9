import { BlobLost } from '../blobs/blobs.ts';
import { filesMatch } from '../compare/compare-files.ts';
import { defaultComparison } from '../compare/rules.ts';
import {
  type Assessment,
  BITS_BEYOND_CHANCE,
  type ComputedAnswer,
  type JudgeTask,
  type Outcome,
  type OutputResult,
  type OutputToJudge,
} from '../jobs.ts';
import { ProgramFault, programKey } from '../programs/program.ts';
import { assess, judgeError, unscored } from './assess.ts';
import { likenessOf } from './likeness.ts';
import { solve } from './run-roles.ts';
import type { Workshop } from './workshop.ts';

export async function judge(workshop: Workshop, { outputs }: JudgeTask): Promise<Outcome> {
  const results: OutputResult[] = [];
  const computed: ComputedAnswer[] = [];
  for (const task of outputs) {
    const { testCaseId, solver, input, output, criteria } = task;
    try {
      let { answer } = task;
      if (solver && (await isMissing(workshop, answer, output))) {
        const solved = await solve(workshop, solver, input);
        computed.push({ solverKey: programKey(solver), input, answer: solved });
        answer = solved.hash;
      }
      const assessment = await judgeOutput(workshop, { ...task, answer });
      const ownAnswer = assessment.verdict === 'wrong-answer' ? answer : null;
      const likeness = task.isPersonal
        ? await likenessOf(workshop.blobs, criteria.comparison, output, ownAnswer)
        : null;
      results.push({ testCaseId, ...assessment, likeness });
    } catch (error) {
      if (!((error instanceof ProgramFault && error.final) || error instanceof BlobLost)) throw error;
      results.push({ testCaseId, ...judgeError(error.message), likeness: null });
    }
  }
  return { kind: 'judged', results, computed };
}

/** An output with the answer's own hash needs no file to be judged. */
async function isMissing({ blobs }: Workshop, answer: string | null, output: string): Promise<boolean> {
  return answer === null || (answer !== output && (await blobs.locate(answer).catch(ignoreLoss)) === null);
}

function ignoreLoss(error: unknown): null {
  if (error instanceof BlobLost || error instanceof ProgramFault) return null;
  throw error;
}

/** Where answers are few, sending another input's would be a free guess at one's own. */
async function couldBeAGuess(
  { blobs }: Workshop,
  { isPersonal, earlier, criteria, output, answer }: OutputToJudge,
): Promise<boolean> {
  if (!isPersonal || earlier.length === 0) return false;
  return (await likenessOf(blobs, criteria.comparison, output, answer)).evidenceBits < BITS_BEYOND_CHANCE;
}

/** A wrong answer with an innocent explanation costs no try. */
async function judgeOutput(workshop: Workshop, task: OutputToJudge): Promise<Assessment> {
  const assessment = await assess(workshop, task.criteria, task, task.output);
  if (assessment.verdict !== 'wrong-answer') return assessment;

  for (const earlier of (await couldBeAGuess(workshop, task)) ? [] : task.earlier) {
    // The old input may have been replaced just because the checker fails on it.
    const forEarlier = await assess(workshop, task.criteria, earlier, task.output).catch(ignoreLoss);
    if (forEarlier?.verdict === 'accepted') {
      return unscored(
        'presentation-error',
        'This input has changed: download it again. Your output is for the old one.',
      );
    }
  }
  const { blobs } = workshop;
  const input = await blobs.locate(task.input).catch(ignoreLoss);
  if (input && (await filesMatch(input, await blobs.locate(task.output), defaultComparison))) {
    return unscored('presentation-error', "This is the test case's input. Send what your program printed for it.");
  }
  return assessment;
}

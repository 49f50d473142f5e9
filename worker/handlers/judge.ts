import { compareFiles } from '../compare/compare-files.ts';
import { defaultComparison } from '../compare/rules.ts';
import type { Assessment, JudgeTask, Outcome, OutputResult, OutputToJudge } from '../jobs.ts';
import { ProgramFault } from '../programs/program.ts';
import { assess, judgeError, unscored } from './assess.ts';
import type { Workshop } from './workshop.ts';

export async function judge(workshop: Workshop, { outputs }: JudgeTask): Promise<Outcome> {
  const results: OutputResult[] = [];
  for (const output of outputs) {
    const assessment = await judgeOutput(workshop, output).catch((error: unknown) => {
      if (error instanceof ProgramFault) return judgeError(error.message);
      throw error;
    });
    results.push({ testCaseId: output.testCaseId, ...assessment });
  }
  return { kind: 'judged', results };
}

/** A wrong answer with an innocent explanation costs no try. */
async function judgeOutput(workshop: Workshop, task: OutputToJudge): Promise<Assessment> {
  const assessment = await assess(workshop, task.criteria, task, task.output);
  if (assessment.verdict !== 'wrong-answer') return assessment;

  for (const earlier of task.earlier) {
    if ((await assess(workshop, task.criteria, earlier, task.output)).verdict === 'accepted') {
      return unscored(
        'presentation-error',
        'This input has changed: download it again. Your output is for the old one.',
      );
    }
  }
  const { blobs } = workshop;
  const againstInput = await compareFiles(
    await blobs.locate(task.input),
    await blobs.locate(task.output),
    defaultComparison,
  );
  if (againstInput.verdict === 'accepted') {
    return unscored('presentation-error', "This is the test case's input. Send what your program printed for it.");
  }
  return assessment;
}

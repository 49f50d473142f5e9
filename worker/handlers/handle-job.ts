import { BlobLost, Unavailable } from '../../common/blobs/blobs.ts';
import { HoldsUpOthers, setThreadShared } from '../../common/compare/mask-time.ts';
import type { Job, JobOutcome, Outcome, Task } from '../../common/jobs.ts';
import { NeedsIsolation, type Program, ProgramFault } from '../../common/programs/program.ts';
import { findTool, missingToolMessage } from '../../common/programs/toolchain.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { pace } from '../../common/text/pace.ts';
import { checkUp } from '../verify/check-up.ts';
import { judge } from './judge.ts';
import { prepare } from './prepare.ts';
import { runTrial } from './trial.ts';
import type { Workshop } from './workshop.ts';

/** The programs without which a task cannot be done. */
function programsOf(task: Task): (Program | null)[] {
  if (task.kind === 'judge') {
    return task.outputs.flatMap(({ criteria, answer, solver }) => [
      answer ? null : solver,
      ...criteria.checkers.map(({ program }) => program),
    ]);
  }
  if (task.kind === 'trial') return [];
  if (task.kind === 'verify') return [task.solver];
  if (task.kind === 'checkup') return task.programs;
  const generator = 'generator' in task.source ? task.source.generator : null;
  return [generator, task.solver, ...task.validators, ...task.criteria.checkers.map(({ program }) => program)];
}

/** The programs that a task runs too, but does without where their language is missing. */
function optionalProgramsOf(task: Task): (Program | null)[] {
  if (task.kind === 'judge') return task.outputs.map(({ visualiser }) => visualiser);
  return task.kind === 'prepare' ? [task.personal?.secondSolver ?? null] : [];
}

/** Never throws: the server decides what a failure means, and counts the tries. */
export async function handleJob(workshop: Workshop, { task, lane }: Job): Promise<JobOutcome> {
  setThreadShared(lane !== 'apart');
  if (task.kind !== 'batch') {
    // An answer that has yet to be solved may take as long as a checker does.
    const isMisplaced = lane === 'quick' && programsOf(task).some((program) => program !== null);
    return isMisplaced ? { kind: 'slow', lane: 'checked' } : handleTask(workshop, task);
  }
  const parts = [] as { key: string; outcome: Outcome }[];
  const atHand = new Map<string, FileData>();
  for (const part of task.parts) {
    parts.push({ key: part.key, outcome: await handleTask({ atHand, ...workshop }, part.task) });
    await pace();
  }
  return { kind: 'batch', parts };
}

async function handleTask(workshop: Workshop, task: Task): Promise<Outcome> {
  try {
    for (const program of [...programsOf(task), ...optionalProgramsOf(task)])
      if (program) workshop.runner.requireIsolationFor(program);
    const programs = programsOf(task).filter((program) => program !== null);
    for (const program of programs) {
      if (await findTool(program.language)) continue;
      return {
        kind: 'declined',
        message: await missingToolMessage(program),
        needs: [...new Set(programs.map(({ language }) => language))],
      };
    }
    if (task.kind === 'judge') return await judge(workshop, task);
    if (task.kind === 'prepare') return await prepare(workshop, task);
    if (task.kind === 'trial') return await runTrial(workshop, task);
    if (task.kind === 'checkup') return { kind: 'checked-up', ...(await checkUp(workshop, task)) };
    return { kind: 'verified', report: await (await import('../verify/verify.ts')).verify(workshop, task) };
  } catch (error) {
    if (error instanceof HoldsUpOthers) return { kind: 'slow', lane: 'apart' };
    if (error instanceof NeedsIsolation) return { kind: 'needs-isolation' };
    const { message, code } = error as NodeJS.ErrnoException;
    if (error instanceof Unavailable || code === 'ENOSPC' || code === 'EDQUOT')
      return { kind: 'declined', message, needs: null };
    if (error instanceof BlobLost || (error instanceof ProgramFault && error.final))
      return { kind: 'rejected', message, difference: null };
    return { kind: 'failed', message: String(message ?? error) };
  }
}

import type { Job, Outcome } from '../jobs.ts';
import { ProgramFault } from '../programs/program.ts';
import { judge } from './judge.ts';
import { prepare } from './prepare.ts';
import type { Workshop } from './workshop.ts';

/** Never throws: the server decides what a failure means, and counts the tries. */
export async function handleJob(tools: Omit<Workshop, 'limits'>, { task, limits }: Job): Promise<Outcome> {
  const workshop = { ...tools, limits };
  try {
    if (task.kind === 'judge') return await judge(workshop, task);
    if (task.kind === 'prepare') return await prepare(workshop, task);
    return { kind: 'verified', report: await (await import('../verify/verify.ts')).verify(workshop, task) };
  } catch (error) {
    if (error instanceof ProgramFault && error.final)
      return { kind: 'rejected', message: error.message, difference: null };
    return { kind: 'failed', message: error instanceof Error ? error.message : String(error) };
  }
}

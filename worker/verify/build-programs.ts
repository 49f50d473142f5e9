import { type Program, ProgramFault } from '../../common/programs/program.ts';
import { findTool, missingToolMessage } from '../../common/programs/toolchain.ts';
import type { VerifyTask } from '../../common/verify/report.ts';
import type { Workshop } from '../handlers/workshop.ts';
import { type Findings, orFault } from './findings.ts';

/** Builds every program first, so that a compiler's complaint is told once and no run's time includes a build. */
export async function unbuildablePrograms(
  { runner, limits }: Workshop,
  task: VerifyTask,
  findings: Findings,
): Promise<Set<string>> {
  const unbuildable = new Set<string>();
  const build = async (program: Program): Promise<void> => {
    await limits.takeTurn?.();
    const fault = await orFault(runner.build(program));
    if (!(fault instanceof ProgramFault)) return;
    findings.fault(program.path, fault.message);
    unbuildable.add(program.path);
  };

  const checkers = task.testCases[0]?.criteria.checkers.map(({ program }) => program) ?? [];
  const generators = new Map(task.testCases.map(({ ownGenerator }) => [ownGenerator?.path, ownGenerator])).values();
  for (const program of [
    task.solver,
    task.generator,
    ...generators,
    task.visualiser,
    ...task.validators,
    ...checkers,
  ]) {
    if (program) await build(program);
  }
  for (const { program } of task.trialSolvers) {
    if (await findTool(program.language)) {
      await build(program);
    } else {
      findings.warn(program.path, `It was not tried. ${await missingToolMessage(program)}`);
      unbuildable.add(program.path);
    }
  }
  return unbuildable;
}

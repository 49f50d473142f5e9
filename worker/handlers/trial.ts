import type { Outcome, TrialTask } from '../../common/jobs.ts';
import { NeedsIsolation, ProgramFault } from '../../common/programs/program.ts';
import { digestsOf } from '../../common/text/digests.ts';
import type { Workshop } from './workshop.ts';

/** No result depends on a wrong solver, so one that fails or cannot run here is left out rather than waited for. */
export async function runTrial({ blobs, runner, limits }: Workshop, { input, solvers }: TrialTask): Promise<Outcome> {
  const request = { arguments: [], stdin: await blobs.locate(input), limits };
  const byDigest: Record<string, string> = {};
  for (const solver of solvers) {
    try {
      await runner.run(solver, request, async ({ code, excess, stdoutPath }) => {
        if (code === 0 && !excess) byDigest[(await digestsOf(stdoutPath, input)).textDigest] ??= solver.path;
      });
    } catch (error) {
      if (!(error instanceof ProgramFault || error instanceof NeedsIsolation)) throw error;
    }
  }
  return { kind: 'tried', solvers: byDigest };
}

import { ProgramFault } from '../../common/programs/program.ts';
import type { CheckupTask } from '../../common/verify/report.ts';
import type { Workshop } from '../handlers/workshop.ts';
import { orFault } from './findings.ts';
import { withScratchBlobs } from './scratch-blobs.ts';
import { junkFindings } from './try-junk.ts';
import { firstVisualiserFault } from './try-visualiser.ts';

/**
 * The programs that do not build, or else the first fault of the checker or the visualiser: the faults of one that hangs
 * would take long to list in full.
 */
export async function checkUp(workshop: Workshop, { programs, visualiser, targets }: CheckupTask): Promise<string[]> {
  const faults: string[] = [];
  for (const program of programs) {
    await workshop.limits.takeTurn?.();
    const built = await orFault(workshop.runner.build(program));
    if (built instanceof ProgramFault) faults.push(built.message);
  }
  if (faults.length > 0) return faults;
  return withScratchBlobs(workshop, async (scratch) => {
    for await (const { weight, place, message } of junkFindings(scratch, targets)) {
      if (weight === 'fault') return [`The checker ${place} is not sound. ${message}`];
    }
    const fault = visualiser && (await firstVisualiserFault(scratch, visualiser, targets));
    return fault ? [fault] : [];
  });
}

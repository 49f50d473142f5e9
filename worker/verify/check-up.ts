import { suggestionInWords } from '../../common/checker-kinds.ts';
import type { CheckerProtocol } from '../../common/jobs.ts';
import { ProgramFault } from '../../common/programs/program.ts';
import type { CheckupTask, JunkTarget } from '../../common/verify/report.ts';
import type { Workshop } from '../handlers/workshop.ts';
import { orFault } from './findings.ts';
import { withScratchBlobs } from './scratch-blobs.ts';
import { junkFindings, likelierProtocol } from './try-junk.ts';
import { firstVisualiserFault } from './try-visualiser.ts';

const MAY_BE_ANOTHER_KIND = 'If it is of another kind, try a valid output on it to find out which.';

interface CheckupResult {
  faults: string[];
  suggested: CheckerProtocol | null;
}

async function firstCheckerFault(workshop: Workshop, targets: JunkTarget[]): Promise<string | null> {
  for await (const { weight, place, message } of junkFindings(workshop, targets)) {
    if (weight === 'fault') return `The checker ${place} is not sound. ${message}`;
  }
  return null;
}

/**
 * The programs that do not build, or else the first fault of the checker or the visualiser: the faults of one that hangs
 * would take long to list in full.
 */
export async function checkUp(
  workshop: Workshop,
  { programs, visualiser, targets }: CheckupTask,
): Promise<CheckupResult> {
  const faults: string[] = [];
  for (const program of programs) {
    await workshop.limits.takeTurn?.();
    const built = await orFault(workshop.runner.build(program));
    if (built instanceof ProgramFault) faults.push(built.message);
  }
  if (faults.length > 0) return { faults, suggested: null };
  return withScratchBlobs(workshop, async (scratch) => {
    const unsound = await firstCheckerFault(scratch, targets);
    const suggested = await likelierProtocol(scratch, targets, unsound !== null);
    const fault =
      (unsound && !suggested ? `${unsound}\n${MAY_BE_ANOTHER_KIND}` : unsound) ??
      (visualiser && (await firstVisualiserFault(scratch, visualiser, targets)));
    return {
      faults: [suggested && suggestionInWords(suggested), fault].filter((one) => typeof one === 'string'),
      suggested,
    };
  });
}

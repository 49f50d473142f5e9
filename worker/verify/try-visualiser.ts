import { type Program, ProgramFault } from '../../common/programs/program.ts';
import type { JunkTarget } from '../../common/verify/report.ts';
import { assessAndDraw } from '../handlers/draw.ts';
import type { Workshop } from '../handlers/workshop.ts';
import { orFault } from './findings.ts';

/**
 * Has the visualiser draw each test case's right output, or else its answer, and returns its first fault or null.
 * A visualiser that hangs would take long to try on them all.
 */
export async function firstVisualiserFault(
  workshop: Workshop,
  visualiser: Program,
  targets: JunkTarget[],
): Promise<string | null> {
  for (const { name, criteria, against, rightOutput } of targets) {
    const output = rightOutput ?? against.answer;
    if (!output) continue;
    const drawn = await orFault(assessAndDraw(workshop, { ...against, criteria, visualiser, output }));
    if (!(drawn instanceof ProgramFault) && drawn.visualiserFault)
      return `Drawing failed for test case ${name}. ${drawn.visualiserFault}`;
  }
  return null;
}

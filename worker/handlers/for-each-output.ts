import { measureOf } from '../../common/checker-kinds.ts';
import type { OutputToJudge } from '../../common/jobs.ts';
import { IdleCores } from '../idle-cores.ts';
import { IdleBoxes } from '../programs/idle-boxes.ts';
import type { Workshop } from './workshop.ts';

const ONE_CORE = new IdleCores(() => 1, { cores: 1, memoryBytes: Number.POSITIVE_INFINITY });

/** Comparing and measuring take place on the worker's one thread, so only programs gain by more cores. */
const runsPrograms = ({ criteria, visualiser }: OutputToJudge): boolean =>
  !measureOf(criteria) && (criteria.checkers.length > 0 || visualiser !== null);

/** Works through one upload's outputs. Where they need programs, those share their boxes and run on idle cores too. */
export async function forEachOutput<Result>(
  workshop: Workshop,
  outputs: OutputToJudge[],
  work: (workshop: Workshop, output: OutputToJudge) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const done = new Set<number>();
  const workOn = async (lent: Workshop, index: number): Promise<'done' | 'starved'> => {
    let isStarved = false;
    const onStarved = (): void => {
      isStarved = true;
    };
    results[index] = await work({ ...lent, onStarved }, outputs[index] as OutputToJudge);
    workshop.onProgress?.(done.add(index).size);
    return isStarved ? 'starved' : 'done';
  };
  if (outputs.length > 1 && outputs.every(runsPrograms)) {
    const cores = (!workshop.limits.isLowestPriority && workshop.cores) || ONE_CORE;
    await IdleBoxes.during((boxes) =>
      cores.share(outputs.length, workshop.limits.memoryBytes, (index) => workOn({ ...workshop, boxes }, index)),
    );
  } else {
    for (const index of outputs.keys()) await workOn(workshop, index);
  }
  return results;
}

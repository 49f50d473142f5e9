import type { Blobs } from '../../common/blobs/blobs.ts';
import type { RunLimits } from '../../common/programs/program.ts';
import type { Runner } from '../programs/runner.ts';

/** What a job's handler works with. */
export interface Workshop {
  blobs: Blobs;
  runner: Runner;
  limits: RunLimits;
}

import type { Blobs } from '../blobs/blobs.ts';
import type { RunLimits } from '../programs/program.ts';
import type { Runner } from '../programs/runner.ts';

/** What a job's handler works with. */
export interface Workshop {
  blobs: Blobs;
  runner: Runner;
  limits: RunLimits;
}

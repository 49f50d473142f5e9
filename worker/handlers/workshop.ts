import { readFileSync, statSync } from 'node:fs';
import type { Blobs } from '../../common/blobs/blobs.ts';
import type { Transcript } from '../../common/jobs.ts';
import type { RunLimits } from '../../common/programs/program.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { HEAD_BYTES } from '../../common/text/file-kind.ts';
import type { IdleCores } from '../idle-cores.ts';
import type { IdleBoxes } from '../programs/idle-boxes.ts';
import type { Runner } from '../programs/runner.ts';

/** What a job's handler works with. */
export interface Workshop {
  blobs: Blobs;
  runner: Runner;
  limits: RunLimits;
  /** By hash, the files that the job carries, and those that it has already checked. */
  atHand?: Map<string, FileData>;
  /** Where it is set, each run of a checker is added. */
  transcripts?: Transcript[];
  /** Set where one sandbox may serve several runs. */
  boxes?: IdleBoxes | undefined;
  cores?: IdleCores;
  /** Told when a checker is killed for want of time or memory. */
  onStarved?: () => void;
  /** Told how many of the job's outputs are done. */
  onProgress?: (done: number) => void;
}

/** A blob for the worker itself to read; a program needs a file. A job checks each file only once. */
export async function dataOf({ blobs, atHand }: Workshop, hash: string): Promise<FileData> {
  const known = atHand?.get(hash);
  if (known) return known;
  const path = await blobs.locate(hash);
  const data = statSync(path).size <= HEAD_BYTES ? readFileSync(path) : path;
  atHand?.set(hash, data);
  return data;
}

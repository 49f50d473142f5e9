import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Blobs } from '../common/blobs/blobs.ts';
import { DiskBlobs } from '../common/blobs/disk-blobs.ts';
import { readLimits } from '../server/base/settings.ts';
import type { Workshop } from '../worker/handlers/workshop.ts';
import { Runner } from '../worker/programs/runner.ts';

/** The worker's own tools, in a folder that goes when the command ends. Its programs are built from `sources`, if given. */
export async function temporaryWorkshop(sources?: Blobs): Promise<Workshop & { blobs: DiskBlobs }> {
  const folder = await mkdtemp(join(tmpdir(), 'linejudge-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  process.on('SIGINT', () => process.exit(130));
  const blobs = new DiskBlobs(folder);
  return { blobs, runner: await Runner.create(sources ?? blobs, folder), limits: readLimits(process.env).run };
}

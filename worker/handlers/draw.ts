import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Picture } from '../../common/jobs.ts';
import type { Program } from '../../common/programs/program.ts';
import { readHead } from '../../common/text/read-start.ts';
import type { CheckedFiles } from './checker-protocols.ts';
import { PROTOCOLS } from './checker-protocols.ts';
import type { Workshop } from './workshop.ts';

const LARGEST_BYTES = 4 * 2 ** 20;
/** The verdict waits for it. */
const MOST_SECONDS = 10;
const NAMES = ['teamimage', 'judgeimage'].flatMap((stem) =>
  ['svg', 'png', 'jpg', 'jpeg'].map((type) => `${stem}.${type}`),
);

/** A program may have left links or pipes, which are passed over. */
async function plainFilesIn(folder: string): Promise<string[]> {
  const isFolder = (await lstat(folder).catch(() => null))?.isDirectory();
  const entries = isFolder ? await readdir(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
}

async function pictureIn({ blobs }: Workshop, folder: string): Promise<Picture | null> {
  const present = await plainFilesIn(folder);
  const name = NAMES.find((one) => present.includes(one));
  const bytes = name && (await readHead(join(folder, name), LARGEST_BYTES + 1));
  return bytes && bytes.length > 0 && bytes.length <= LARGEST_BYTES
    ? { name, hash: (await blobs.put([bytes])).hash }
    : null;
}

/** The visualiser's picture, or else the checker's. `files` and `feedback` are what the checker had and left. It never throws. */
export async function draw(
  workshop: Workshop,
  visualiser: Program | null,
  files: CheckedFiles,
  feedback: string,
): Promise<Picture | null> {
  const { runner, limits } = workshop;
  const visualise = async (program: Program): Promise<Picture | null> => {
    const copies = Object.fromEntries(
      (await plainFilesIn(feedback)).map((name) => [`feedback/${name}`, join(feedback, name)]),
    );
    const request = {
      ...PROTOCOLS.icpc.request(files, []),
      copies,
      limits: { ...limits, seconds: Math.min(limits.seconds, MOST_SECONDS) },
    };
    return runner.run(program, request, async (run) =>
      run.excess ? null : pictureIn(workshop, join(run.folder, 'feedback')),
    );
  };
  const drawn = visualiser && (await visualise(visualiser).catch(() => null));
  return drawn ?? pictureIn(workshop, feedback).catch(() => null);
}

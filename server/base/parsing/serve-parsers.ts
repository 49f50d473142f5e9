// The side of the mechanism that runs in a parser's process.

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { DiskBlobs, type StagedBlob } from '../../../common/blobs/disk-blobs.ts';
import { formatBytes } from '../../../common/format-bytes.ts';
import { Refusal, tooLarge } from '../refusal.ts';
import { Staging } from '../uploads/staging.ts';
import { OUT_OF_MEMORY, type Parsed, type Reply, type Task } from './messages.ts';
import { packRefusal } from './packed-refusal.ts';
import type { Parser, ParserName } from './parser.ts';

/** The server's thread takes in an output all at once. */
const MAX_OUTPUT_BYTES = 32 * 2 ** 20;
const BYTES_PER_VALUE = 8;
const MEMORY_CHECK_MS = 200;

type Parsers = Record<ParserName, () => Promise<Parser<never, unknown>>>;

/** A parser only stages, so that no file reaches the store before the server has counted it towards a quota. */
class BlobsStagedIn extends DiskBlobs {
  readonly toKeep = new Map<string, StagedBlob>();

  constructor(
    dataFolder: string,
    override readonly temporaryFolder: string,
  ) {
    super(dataFolder);
  }

  override async keep(staged: StagedBlob): Promise<BlobRef> {
    this.toKeep.set(staged.hash, staged);
    return { hash: staged.hash, size: staged.size };
  }
}

/** A shared value counts each time, as it will once stored: one long setting may be given to every test case. */
function isTooLarge(output: unknown): boolean {
  let room = MAX_OUTPUT_BYTES;
  const fits = (value: unknown): boolean => {
    room -= BYTES_PER_VALUE;
    // Bytes are small files and the heads of large ones, which are quick to take in and limited in number.
    if (typeof value === 'object' && value !== null && !Buffer.isBuffer(value)) return Object.values(value).every(fits);
    if (typeof value === 'string') room -= value.length;
    return room >= 0;
  };
  return !fits(output);
}

async function perform(parser: Parser<never, unknown>, task: Task): Promise<Parsed> {
  // Node's own limit covers the heap, and buffers lie outside it.
  const watch = setInterval(() => {
    if (process.memoryUsage().arrayBuffers > parser.memoryMib * 2 ** 20) process.exit(OUT_OF_MEMORY);
  }, MEMORY_CHECK_MS);
  try {
    const blobs = new BlobsStagedIn(task.dataFolder, task.temporaryFolder);
    const output = await parser.run(task.input as never, new Staging(blobs));
    if (isTooLarge(output)) throw tooLarge(parser.pastLimit(`${formatBytes(MAX_OUTPUT_BYTES)} of text`));
    return { output, toKeep: [...blobs.toKeep.values()] };
  } finally {
    clearInterval(watch);
  }
}

async function replyTo(task: Task, parsers: Parsers): Promise<Reply> {
  try {
    return await perform(await parsers[task.name](), task);
  } catch (error) {
    if (error instanceof Refusal) return { refusal: packRefusal(error) };
    return { error, code: (error as NodeJS.ErrnoException).code };
  }
}

export function serveParsers(parsers: Parsers): void {
  process.on('message', async (task: Task) => process.send?.(await replyTo(task, parsers)));
  process.on('disconnect', () => process.exit());
}

// What the server and a parser's process say to each other.

import type { StagedBlob } from '../../../common/blobs/disk-blobs.ts';
import type { PackedRefusal } from './packed-refusal.ts';
import type { ParserName } from './parser.ts';

export interface Task {
  name: ParserName;
  input: unknown;
  dataFolder: string;
  /** The server removes this folder, so that a process that is killed leaves no file behind. */
  temporaryFolder: string;
}

export interface Parsed {
  output: unknown;
  /** The files that the parser has asked to keep. They wait in the task's folder for the server to store them. */
  toKeep: StagedBlob[];
}

/** An error loses its `code` on the way, so that travels beside it. */
export type Reply = Parsed | { refusal: PackedRefusal } | { error: unknown; code: string | undefined };

/** The exit code of Node on Windows when its heap is full. Elsewhere it ends by SIGABRT. */
export const OUT_OF_MEMORY = 134;

// Node's own pipes are sockets, which Linux does not let a program open again as /dev/stderr. Opening a file again would empty it.

import { execFile } from 'node:child_process';
import { constants, openSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Starting mkfifo takes longer than a quick checker does. */
const MADE_AT_ONCE = 16;

/** A stock of real pipes. Each is handed out once, and has no name by which another program could reach it. */
export class Pipes {
  private readonly readEnds: number[] = [];
  private making: Promise<void> | null = null;
  private canBeMade = process.platform === 'linux';

  constructor(private readonly parentFolder: string) {}

  /** The descriptors of a new pipe, or null where none can be made. Reading from it never blocks. */
  async take(): Promise<{ readEnd: number; writeEnd: number } | null> {
    while (this.canBeMade && this.readEnds.length === 0) {
      this.making ??= this.make().finally(() => {
        this.making = null;
      });
      await this.making;
    }
    const readEnd = this.readEnds.pop();
    return readEnd === undefined ? null : { readEnd, writeEnd: openSync(`/proc/self/fd/${readEnd}`, 'a') };
  }

  private async make(): Promise<void> {
    const folder = await mkdtemp(join(this.parentFolder, 'pipes-'));
    try {
      const paths = Array.from({ length: MADE_AT_ONCE }, (_, index) => join(folder, String(index)));
      const env = { PATH: `/usr/bin:/bin:${process.env.PATH}`, LC_ALL: 'C' };
      await promisify(execFile)('mkfifo', paths, { env });
      for (const path of paths) this.readEnds.push(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
    } catch (error) {
      // Only a missing mkfifo, or a file system without named pipes, is sure to fail again.
      if (!/ENOENT|not (permitted|supported|implemented)/.test(String(error))) throw error;
      this.canBeMade = false;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
}

import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';

const KEPT_BYTES = 4096;

/** Keeps the start of the error output, where compilers put what matters, and its end, where checkers do. */
export function collectErrorOutput({ stderr }: ChildProcess): () => Promise<string> {
  let start = Buffer.alloc(0);
  let rest = Buffer.alloc(0);
  let isCut = false;
  stderr?.on('data', (chunk: Buffer) => {
    const room = KEPT_BYTES - start.length;
    start = Buffer.concat([start, chunk.subarray(0, room)]);
    rest = Buffer.concat([rest, chunk.subarray(room)]);
    isCut ||= rest.length > KEPT_BYTES;
    rest = rest.subarray(-KEPT_BYTES);
  });
  return async () => {
    // Without isolation, a process that escaped its group could hold the pipe open for ever.
    if (stderr && !stderr.closed) await once(stderr, 'close', { signal: AbortSignal.timeout(1000) }).catch(() => {});
    stderr?.destroy();
    return Buffer.concat([start, Buffer.from(isCut ? '\n…' : ''), rest])
      .toString()
      .trim();
  };
}

import { closeSync, openSync, readSync, statSync } from 'node:fs';

const KEPT_BYTES = 4096;

/** The start of a run's error output, where compilers put what matters, and its end, where checkers do. */
export function readErrorOutput(path: string): string {
  const { size } = statSync(path);
  if (size === 0) return '';
  const file = openSync(path, 'r');
  try {
    const part = (start: number): Buffer => {
      const buffer = Buffer.allocUnsafe(KEPT_BYTES);
      return buffer.subarray(0, readSync(file, buffer, 0, KEPT_BYTES, start));
    };
    const gap = Buffer.from(size > 2 * KEPT_BYTES ? '\n…' : '');
    return Buffer.concat([part(0), gap, part(Math.max(KEPT_BYTES, size - KEPT_BYTES))])
      .toString()
      .trim();
  } finally {
    closeSync(file);
  }
}

import { CR, LF, markZeroBytes, viewOf } from './bytes.ts';
import type { Chunks } from './text-file.ts';

const WINDOWS_ENDS = 'Windows line ends';
const OLD_MAC_ENDS = 'old Mac line ends';
const LINE_FEED_BATCH = 64 * 1024;

/**
 * Makes every line end one LF. Carriage returns before an LF belong to it, however many there are, since
 * each pass through a Windows text stream adds one. Any other carriage return is a line end of its own.
 */
export async function* withLineFeeds(chunks: Chunks, changes?: Set<string>): Chunks {
  let target = Buffer.alloc(0);
  // Carriage returns at the end of a chunk wait here until the next byte says what they mean.
  let waiting = 0;
  for await (const chunk of chunks) {
    if (waiting === 0 && !chunk.includes(CR)) {
      yield chunk;
      continue;
    }
    const start = endOfReturns(chunk, 0);
    waiting += start;
    if (start === chunk.length) continue;
    if (chunk[start] !== LF) yield* loneReturns(waiting, changes);
    else if (waiting > 0) changes?.add(WINDOWS_ENDS);

    let end = chunk.length;
    while (chunk[end - 1] === CR) end--;
    waiting = chunk.length - end;

    const source = chunk.subarray(start, end);
    if (target.length < source.length) target = Buffer.allocUnsafe(chunk.length);
    const length = copyWithoutReturns(source, target, changes);
    if (length < source.length) changes?.add(WINDOWS_ENDS);
    yield target.subarray(0, length);
  }
  yield* loneReturns(waiting, changes);
}

export async function* withFinalLineFeed(chunks: Chunks, changes?: Set<string>): Chunks {
  let lastByte = LF;
  for await (const chunk of chunks) {
    lastByte = chunk.at(-1) ?? lastByte;
    yield chunk;
  }
  if (lastByte === LF) return;
  changes?.add('a missing final newline');
  yield Buffer.of(LF);
}

function endOfReturns(bytes: Buffer, start: number): number {
  let at = start;
  while (at < bytes.length && bytes[at] === CR) at++;
  return at;
}

function* loneReturns(count: number, changes?: Set<string>): Generator<Buffer> {
  if (count === 0) return;
  changes?.add(OLD_MAC_ENDS);
  const batch = Buffer.allocUnsafe(Math.min(count, LINE_FEED_BATCH));
  for (let left = count; left > 0; left -= batch.length) yield batch.fill(LF).subarray(0, left);
}

/** Returns the length written. `source` must not end in a carriage return. */
function copyWithoutReturns(source: Buffer, target: Buffer, changes?: Set<string>): number {
  const from = viewOf(source);
  const to = viewOf(target);
  const end = source.length;
  let length = 0;
  for (let at = 0; at < end; ) {
    if (at + 4 <= end) {
      // Copy four bytes, then keep those before the first carriage return among them.
      const word = from.getInt32(at, true);
      to.setInt32(length, word, true);
      const marks = markZeroBytes(word ^ 0x0d0d0d0d);
      if (marks === 0) {
        at += 4;
        length += 4;
        continue;
      }
      const kept = (31 - Math.clz32(marks & -marks)) >> 3;
      at += kept;
      length += kept;
    } else if (source[at] !== CR) {
      target[length++] = source[at++] as number;
      continue;
    }
    const next = endOfReturns(source, at + 1);
    if (source[next] !== LF) {
      changes?.add(OLD_MAC_ENDS);
      for (; at < next; at++) target[length++] = LF;
    }
    at = next;
  }
  return length;
}

import { CR, LF, viewOf } from './bytes.ts';
import type { Chunks } from './text-file.ts';

const WINDOWS_ENDS = 'Windows line ends';
const OLD_MAC_ENDS = 'old Mac line ends';
const LINE_FEED_BATCH = 64 * 1024;

/**
 * Makes every line end one LF. Carriage returns before an LF belong to it, however many there are, since
 * each pass through a Windows text stream adds one. Any other carriage return is a line end of its own.
 */
export async function* withLineFeeds(chunks: Chunks, changes?: Set<string>): Chunks {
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
    const mostlyDone = source.subarray(0, dropMostReturns(source));
    const done = mostlyDone.includes(CR) ? source.subarray(0, convertReturns(mostlyDone, changes)) : mostlyDone;
    if (done.length < source.length) changes?.add(WINDOWS_ENDS);
    yield done;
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
  changes?.add('no final newline');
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

/** Works in place and returns the new length. `bytes` must not end in a carriage return. */
function convertReturns(bytes: Buffer, changes?: Set<string>): number {
  let length = 0;
  let loneReturnSeen = false;
  for (let at = 0; at < bytes.length; ) {
    const next = endOfReturns(bytes, at);
    if (next > at && bytes[next] !== LF) {
      loneReturnSeen = true;
      for (; at < next; at++) bytes[length++] = LF;
    }
    bytes[length++] = bytes[next] as number;
    at = next + 1;
  }
  if (loneReturnSeen) changes?.add(OLD_MAC_ENDS);
  return length;
}

/**
 * A shortcut for the usual file, which leaves `convertReturns` nothing to do: drops the CR of the first CR LF that
 * starts in each four bytes. It has no branch for the processor to guess wrong at every line end.
 */
function dropMostReturns(bytes: Buffer): number {
  const view = viewOf(bytes);
  const end = bytes.length;
  let length = 0;
  let at = 0;
  for (; at + 4 < end; at += 4) {
    const word = view.getInt32(at, true);
    const shifted = view.getInt32(at + 1, true);
    const zeroAtPairs = (word ^ 0x0d0d0d0d) | (shifted ^ 0x0a0a0a0a);
    const marks = ((zeroAtPairs - 0x01010101) & ~zeroAtPairs & 0x80808080) >>> 7;
    // Covers the bytes before the first pair, or all four if there is none.
    const beforePair = (marks - 1) & ~marks;
    view.setInt32(length, (word & beforePair) | (shifted & ~beforePair), true);
    length = (length + 3 + (beforePair >>> 31)) | 0;
  }
  for (; at < end; at++) if (bytes[at] !== CR || bytes[at + 1] !== LF) bytes[length++] = bytes[at] as number;
  return length;
}

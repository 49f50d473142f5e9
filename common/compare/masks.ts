import { isAscii, isUtf8 } from 'node:buffer';
import { isContinuation, LF, trimmedEnd } from '../text/bytes.ts';
import { pace } from '../text/pace.ts';
import type { Chunks } from '../text/text-file.ts';
import { maskTimer } from './mask-time.ts';
import { TextWindow } from './text-window.ts';

/** Masks do not see longer lines, which bounds the time that a contestant's line can cost. */
export const MAX_MASKED_LINE_BYTES = 1024;

const BATCH_BYTES = 32 * 1024;

/** A group that holds just one repeated item and is itself repeated, such as `(\d+)*`. */
const REPEATED_REPEAT = /(?<!\\)\((\?:)?(\\.|\[[^\]]*\]|[^()\\])[+*]\)[+*]/;

/** Why `pattern` cannot be used as a mask, or null if it can. */
export function maskFault(pattern: string): string | null {
  if (pattern === '') return 'it is empty';
  try {
    compileMasks([pattern], false);
  } catch (error) {
    return `it is not a regular expression (${(error as Error).message.split(': ').at(-1)})`;
  }
  if (REPEATED_REPEAT.test(pattern))
    return 'it repeats a repetition, which can take exponential time; write a+ for (a+)+';
  return null;
}

export function compileMasks(patterns: string[], ignoreCase: boolean): RegExp[] {
  return patterns.map((pattern) => new RegExp(pattern, ignoreCase ? 'gui' : 'gu'));
}

/** The text without what the masks match. Lines keep their numbers and their trailing blanks, and characters stay whole. */
export function masked(text: Chunks, masks: RegExp[]): Chunks {
  return masks.length === 0 ? text : maskLines(new TextWindow(text), masks);
}

async function* maskLines(window: TextWindow, masks: RegExp[]): Chunks {
  const timed = maskTimer(masks);
  let insideLongLine = false;
  for (;;) {
    await pace();
    await window.fill(MAX_MASKED_LINE_BYTES + 1);
    let end = Math.min(window.end, window.at + BATCH_BYTES);
    while (end < window.end && isContinuation(window.bytes[end] as number)) end++;
    const ahead = window.bytes.subarray(window.at, end);
    if (ahead.length === 0) return;
    const wholeLines: number = (insideLongLine ? ahead.indexOf(LF) : ahead.lastIndexOf(LF)) + 1;
    const batch = wholeLines > 0 ? ahead.subarray(0, wholeLines) : ahead;
    window.at += batch.length;
    yield insideLongLine || wholeLines === 0 ? batch : timed(batch.length, () => maskInPlace(batch, masks));
    insideLongLine = wholeLines === 0;
  }
}

function maskInPlace(lines: Buffer, masks: RegExp[]): Buffer {
  // One string for the batch and a slice of it for each line is much cheaper than decoding line by line.
  const ascii = isAscii(lines) ? lines.toString('latin1') : null;
  let length = 0;
  let unmoved = 0;
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (lines[end] !== LF) end++;
    const textEnd = trimmedEnd(lines, start, end);
    if (textEnd === start || end - start > MAX_MASKED_LINE_BYTES) continue;
    const line = ascii?.slice(start, textEnd) ?? decodeLine(lines.subarray(start, textEnd));
    const kept = applyMasks(line, masks);
    if (kept.length === line.length) continue;
    length += lines.copy(lines, length, unmoved, start);
    length += lines.write(kept, length);
    unmoved = textEnd;
  }
  return lines.subarray(0, length + lines.copy(lines, length, unmoved));
}

/** A line with undecodable bytes is hidden from masks, because a string would merge those bytes. */
function decodeLine(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : '';
}

function applyMasks(line: string, masks: RegExp[]): string {
  let kept = line;
  for (const mask of masks) if (mask.test(kept)) kept = kept.replace(mask, '');
  return kept;
}

/** Where the byte at `offset` of a masked line was before masking. */
export function offsetBeforeMasking(line: Buffer, offset: number, masks: RegExp[]): number {
  if (line.length > MAX_MASKED_LINE_BYTES) return offset;
  const [mask, ...laterMasks] = masks;
  if (mask === undefined) return offset;
  const text = decodeLine(line.subarray(0, trimmedEnd(line, 0, line.length)));
  let original = offsetBeforeMasking(Buffer.from(text.replace(mask, '')), offset, laterMasks);
  for (const match of text.matchAll(mask)) {
    if (Buffer.byteLength(text.slice(0, match.index)) <= original) original += Buffer.byteLength(match[0]);
  }
  return original;
}

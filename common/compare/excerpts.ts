import { isAscii } from 'node:buffer';
import { countLineFeeds, isContinuation, LF } from '../text/bytes.ts';
import type { Chunks } from '../text/text-file.ts';
import { MAX_MASKED_LINE_BYTES, offsetBeforeMasking } from './masks.ts';
import type { Position } from './position.ts';
import { TextWindow } from './text-window.ts';

export interface Excerpt {
  text: string;
  /** The column, in characters from 1, of the position that the excerpt was taken around. */
  column: number;
}

const SHOWN_CHARACTERS = 160;
const SHOWN_BEFORE = 60;
/** Enough on each side of a position to hold any line that masks see, and more than is shown. */
const REACH = MAX_MASKED_LINE_BYTES + 1;

/** Excerpts by line number, for positions in the masked text in ascending order. Lines past the end have none. */
export async function readExcerpts(
  text: Chunks,
  firstLine: number,
  positions: Position[],
  masks: RegExp[],
): Promise<Map<number, Excerpt>> {
  const window = new TextWindow(text);
  const excerpts = new Map<number, Excerpt>();
  let line = firstLine;
  for (const position of positions) {
    await passLines(window, position.line - line);
    line = position.line;
    const skipped = Math.max(0, position.offset - REACH);
    const skippedCharacters = await passBytes(window, skipped);
    await window.fill(2 * REACH);
    if (window.at === window.end) break;
    const ahead = window.bytes.subarray(window.at, Math.min(window.end, window.at + 2 * REACH));
    const stretch = ahead.includes(LF) ? ahead.subarray(0, ahead.indexOf(LF)) : ahead;
    const offset = offsetBeforeMasking(stretch, position.offset - skipped, masks);
    excerpts.set(line, excerptAround(stretch, offset, skippedCharacters));
  }
  return excerpts;
}

function excerptAround(stretch: Buffer, offset: number, skippedCharacters: number): Excerpt {
  let split = offset;
  while (split > 0 && isContinuation(stretch[split] ?? 0)) split--;
  const before = [...stretch.toString('utf8', 0, split)];
  const characters = [...before, ...stretch.toString('utf8', split)];
  const start = Math.max(0, Math.min(before.length - SHOWN_BEFORE, characters.length - SHOWN_CHARACTERS));
  const end = start + SHOWN_CHARACTERS;
  return {
    text: `${start > 0 ? '…' : ''}${characters.slice(start, end).join('')}${end < characters.length ? '…' : ''}`,
    column: skippedCharacters + countCharacters(stretch.subarray(0, split)) + 1,
  };
}

async function passLines(window: TextWindow, count: number): Promise<void> {
  for (let left = count; left > 0; ) {
    await window.fill(1);
    if (window.at === window.end) return;
    const inWindow = countLineFeeds(window.bytes.subarray(window.at, window.end));
    if (inWindow < left) {
      left -= inWindow;
      window.at = window.end;
    } else {
      for (; left > 0; left--) window.at = window.bytes.indexOf(LF, window.at) + 1;
    }
  }
}

/** Returns how many characters were passed. */
async function passBytes(window: TextWindow, count: number): Promise<number> {
  let characters = 0;
  for (let left = count; left > 0; ) {
    await window.fill(1);
    const passed = window.bytes.subarray(window.at, Math.min(window.end, window.at + left));
    if (passed.length === 0) break;
    characters += countCharacters(passed);
    window.at += passed.length;
    left -= passed.length;
  }
  return characters;
}

function countCharacters(bytes: Buffer): number {
  if (isAscii(bytes)) return bytes.length;
  let count = 0;
  for (let at = 0; at < bytes.length; at++) if (!isContinuation(bytes[at] as number)) count++;
  return count;
}

import { isAscii } from 'node:buffer';
import { LF } from './bytes.ts';
import { readText } from './clean-text.ts';
import type { FileData } from './file-data.ts';
import { withTextFile } from './text-file.ts';

const SHOWN = { before: 20, after: 40 };

/** A note on how a setter's file that is not UTF-8 was read, with a sample line. Empty for any other file. */
export function codePageNote(name: string, data: FileData): Promise<string> {
  return withTextFile(data, async (file) => {
    if (!(await file.isInCodePage())) return '';
    let line = 1;
    for await (const chunk of readText(file, 0)) {
      const at = isAscii(chunk) ? chunk.length : chunk.findIndex((byte) => byte >= 0x80);
      for (let before = 0; before < at; before++) line += Number(chunk[before] === LF);
      if (at === chunk.length) continue;
      const start = Math.max(chunk.lastIndexOf(LF, at) + 1, at - SHOWN.before);
      const [text = ''] = chunk.toString('utf8', start, at + 4 * SHOWN.after).split('\n');
      const shown = text.slice(0, at - start + SHOWN.after).replace(/\p{Cc}/gu, ' ');
      const remedy = 'If that is garbled, save the file as UTF-8 and send it again.';
      return `${name} is not UTF-8, and was read as Windows-1252: line ${line} has “${shown}”. ${remedy}`;
    }
    return '';
  });
}

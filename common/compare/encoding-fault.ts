import { isAscii } from 'node:buffer';
import { readText } from '../text/clean-text.ts';
import { BEYOND_WINDOWS_1252 } from '../text/decode.ts';
import type { FileData } from '../text/file-data.ts';
import { notTextKind } from '../text/file-kind.ts';
import { type TextFile, withTextFile } from '../text/text-file.ts';
import type { StoredText } from '../words/phrases.ts';

export interface EncodingFault {
  /** The output cannot be right in any code page. It is not compared, so the message reveals nothing of its values. */
  isFatal: boolean;
  cause: StoredText;
}

/** For an output in some code page, which is read as Windows-1252 since nothing tells which it is. */
export async function encodingFault(answer: TextFile | null, output: TextFile): Promise<EncodingFault | null> {
  if (!(await output.isInCodePage()) || notTextKind(output.head)) return null;
  const isFatal = answer !== null && !(await fitsWindows1252(answer));
  return { isFatal, cause: { code: isFatal ? 'not-utf-8' : 'read-as-windows-1252' } };
}

export function encodingFaultOf(answerPath: string | null, outputData: FileData): Promise<EncodingFault | null> {
  return withTextFile(outputData, (output) =>
    answerPath ? withTextFile(answerPath, (answer) => encodingFault(answer, output)) : encodingFault(null, output),
  );
}

async function fitsWindows1252(file: TextFile): Promise<boolean> {
  for await (const chunk of readText(file, 0)) {
    if (!isAscii(chunk) && BEYOND_WINDOWS_1252.test(chunk.toString())) return false;
  }
  return true;
}

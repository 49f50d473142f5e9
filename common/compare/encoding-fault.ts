import { isAscii } from 'node:buffer';
import { readText } from '../text/clean-text.ts';
import { BEYOND_WINDOWS_1252 } from '../text/decode.ts';
import { notTextReason } from '../text/file-kind.ts';
import { type TextFile, withTextFile } from '../text/text-file.ts';

export interface EncodingFault {
  /** No reading of it could be right. It is then not compared, so the message tells nothing of its values. */
  isFatal: boolean;
  cause: string;
}

/** For an output in some code page, which is read as Windows-1252 since nothing tells which it is. */
export async function encodingFault(answer: TextFile | null, output: TextFile): Promise<EncodingFault | null> {
  if (!(await output.isInCodePage()) || notTextReason(output.head)) return null;
  if (answer && !(await fitsWindows1252(answer))) {
    return { isFatal: true, cause: 'The file is not UTF-8, so its letters cannot be read. Save it as UTF-8.' };
  }
  const cause = 'The file is not UTF-8, and was read as Windows-1252. If that garbled its letters, save it as UTF-8.';
  return { isFatal: false, cause };
}

export function encodingFaultOf(answerPath: string | null, outputPath: string): Promise<EncodingFault | null> {
  return withTextFile(outputPath, (output) =>
    answerPath ? withTextFile(answerPath, (answer) => encodingFault(answer, output)) : encodingFault(null, output),
  );
}

async function fitsWindows1252(file: TextFile): Promise<boolean> {
  for await (const chunk of readText(file, 0)) {
    if (!isAscii(chunk) && BEYOND_WINDOWS_1252.test(chunk.toString())) return false;
  }
  return true;
}

import { CR, LF, viewOf } from '../text/bytes.ts';
import { pace } from '../text/pace.ts';
import type { TextFile } from '../text/text-file.ts';
import { equalLength } from './equal-bytes.ts';
import type { Side } from './file-pair.ts';

// Most outputs are the answer, or the answer with Windows line ends, for all or most of their length.
// That stretch is passed here, on undecoded bytes.

/** How many bytes at the start of the two files are equal. */
export async function countSharedBytes(answer: TextFile, output: TextFile): Promise<number> {
  const size = Math.min(answer.size, output.size);
  const expected = Buffer.allocUnsafe(Math.min(size, 4 * answer.chunkBytes));
  const found = Buffer.allocUnsafe(expected.length);
  for (let position = 0; position < size; position += expected.length) {
    await pace();
    const first = answer.read(expected.subarray(0, size - position), position);
    const second = output.read(found.subarray(0, size - position), position);
    if (!first.equals(second)) return position + equalLength(first, second);
  }
  return size;
}

/** Carries on from `sharedBytes` while the output differs only by a byte-order mark or by CR LF for LF. */
export async function findSharedText(
  answer: TextFile,
  output: TextFile,
  sharedBytes: number,
): Promise<Record<Side, number>> {
  if (answer.encoding.unitBytes > 1 || output.encoding.unitBytes > 1) return { answer: 0, output: 0 };
  const equal = answer.start === output.start ? Math.min(sharedBytes, answer.end, output.end) : 0;
  const shared = { answer: Math.max(equal, answer.start), output: Math.max(equal, output.start) };
  const expected = Buffer.allocUnsafe(Math.min(answer.chunkBytes, answer.end - shared.answer));
  const found = Buffer.allocUnsafe(Math.min(output.chunkBytes, output.end - shared.output));
  for (;;) {
    await pace();
    const passed = matchDespiteReturns(
      answer.read(expected.subarray(0, answer.end - shared.answer), shared.answer),
      output.read(found.subarray(0, output.end - shared.output), shared.output),
    );
    if (passed.answer === 0) return shared;
    shared.answer += passed.answer;
    shared.output += passed.output;
  }
}

/** How far each buffer matches the other. */
function matchDespiteReturns(expected: Buffer, found: Buffer): Record<Side, number> {
  let { answer, output } = matchWords(viewOf(expected), viewOf(found));
  for (; answer < expected.length && output < found.length; answer++, output++) {
    if (expected[answer] === LF && found[output] === CR && found[output + 1] === LF) output++;
    else if (expected[answer] !== found[output]) break;
  }
  return { answer, output };
}

/** Like `matchDespiteReturns`, but 8 bytes a step, so it stops a little short. `| 0` avoids V8's overflow checks. */
function matchWords(expected: DataView, found: DataView): Record<Side, number> {
  const answerLimit = expected.byteLength - 8;
  const outputLimit = found.byteLength - 8;
  let answer = 0;
  let output = 0;
  while (answer < answerLimit && output < outputLimit) {
    let differing = expected.getInt32(answer, true) ^ found.getInt32(output, true);
    if (differing === 0) {
      answer = (answer + 4) | 0;
      output = (output + 4) | 0;
      differing = expected.getInt32(answer, true) ^ found.getInt32(output, true);
    }
    if (differing === 0) {
      answer = (answer + 4) | 0;
      output = (output + 4) | 0;
      continue;
    }
    const equalBytes = (31 - Math.clz32(differing & ((0 - differing) | 0))) >> 3;
    answer = (answer + equalBytes) | 0;
    output = (output + equalBytes) | 0;
    if (expected.getUint8(answer) !== 0x0a || found.getUint16(output, true) !== 0x0a0d) break;
    answer = (answer + 1) | 0;
    output = (output + 2) | 0;
  }
  return { answer, output };
}

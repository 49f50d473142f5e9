import type { FileData } from '../text/file-data.ts';
import { notTextKind } from '../text/file-kind.ts';
import { type Chunks, type TextFile, withTextFile } from '../text/text-file.ts';
import type { StoredText } from '../words/phrases.ts';
import { formCause, outputCause } from './causes.ts';
import type { Comparison } from './comparison.ts';
import { encodingFault } from './encoding-fault.ts';
import { explain } from './explanation.ts';
import { Fault, faultsAllowedBy } from './faults.ts';
import { type FilePair, pairFiles, positionOfByte, type Side, textOf, walkerOver } from './file-pair.ts';
import { compileMasks, masked } from './masks.ts';
import { locate, type Position } from './position.ts';
import { type ComparisonRules, defaultComparison } from './rules.ts';
import { countSharedBytes, findSharedText } from './shared-start.ts';
import type { Difference } from './walker.ts';

/** Explaining a rejection costs far more than finding it, so the explanation is a function to call on demand. */
type Finding = Comparison | (() => Promise<Comparison>);

/** Judges an output against its answer, in bounded memory. Tests set `chunkBytes` to move the boundaries. */
export function compareFiles(
  answerData: FileData,
  outputData: FileData,
  rules: ComparisonRules,
  chunkBytes?: number,
): Promise<Comparison> {
  return withFiles(answerData, outputData, chunkBytes, async (answer, output) => {
    const found = await compare(answer, output, rules);
    return typeof found === 'function' ? found() : found;
  });
}

/** Whether `compareFiles` would accept. It reads no further than the first difference. */
export function filesMatch(answerData: FileData, outputData: FileData, rules: ComparisonRules): Promise<boolean> {
  return withFiles(answerData, outputData, undefined, async (answer, output) => {
    const found = await compare(answer, output, rules);
    return typeof found !== 'function' && found.verdict === 'accepted';
  });
}

function withFiles<Result>(
  answerData: FileData,
  outputData: FileData,
  chunkBytes: number | undefined,
  work: (answer: TextFile, output: TextFile) => Promise<Result>,
): Promise<Result> {
  const withOutput = (answer: TextFile): Promise<Result> =>
    withTextFile(outputData, (output) => work(answer, output), chunkBytes);
  return withTextFile(answerData, withOutput, chunkBytes);
}

async function compare(answer: TextFile, output: TextFile, rules: ComparisonRules): Promise<Finding> {
  const sharedBytes = await countSharedBytes(answer, output);
  if (sharedBytes === answer.size && sharedBytes === output.size) return { verdict: 'accepted' };

  const notText = notTextKind(output.head);
  // Where the answer is not text either, the problem asks for such a file.
  if (notText !== null && notTextKind(answer.head) === null) {
    return { verdict: 'unreadable', cause: [{ code: 'not-text', kind: notText }] };
  }

  const misencoded = await encodingFault(answer, output);
  if (misencoded?.isFatal) return { verdict: 'unreadable', cause: [misencoded.cause] };
  const hint = misencoded ? [misencoded.cause] : [];

  if (rules.mode === 'exact') {
    return async () => {
      const difference = await differenceAtByte(answer, output, sharedBytes);
      const pair = await pairFiles(answer, output, { answer: 0, output: 0 });
      return reject(pair, { ...defaultComparison, mode: 'exact' }, difference, hint);
    };
  }

  const shared = await findSharedText(answer, output, sharedBytes);
  if (shared.answer === answer.end && shared.output === output.end) return { verdict: 'accepted' };
  const pair = await pairFiles(answer, output, shared);
  const difference = await firstDifference(pair, rules);
  return difference === null ? { verdict: 'accepted' } : () => reject(pair, rules, difference, hint);
}

async function differenceAtByte(answer: TextFile, output: TextFile, byte: number): Promise<Difference<Position>> {
  return { fault: Fault.value, answer: await positionOfByte(answer, byte), output: await positionOfByte(output, byte) };
}

async function firstDifference(pair: FilePair, rules: ComparisonRules): Promise<Difference<Position> | null> {
  const masks = compileMasks(rules.masks, rules.ignoreCase);
  const maskedText = (side: Side): Chunks => masked(textOf(pair, side), masks);
  const difference = await walkerOver(maskedText, rules, faultsAllowedBy(rules)).walkStreams();
  if (difference === null) return null;
  const positionIn = (side: Side): Promise<Position> => locate(maskedText(side), pair.startLine, difference[side]);
  return { fault: difference.fault, answer: await positionIn('answer'), output: await positionIn('output') };
}

async function reject(
  pair: FilePair,
  rules: ComparisonRules,
  difference: Difference<Position>,
  hint: StoredText[],
): Promise<Comparison> {
  const explanation = await explain(pair, rules, difference);
  const ofForm = await formCause(pair, rules);
  const cause = [...(ofForm ?? (await outputCause(pair.output))), ...hint];
  return { verdict: ofForm === null ? 'wrong-answer' : 'presentation-error', cause, ...explanation };
}

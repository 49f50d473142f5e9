import { judgeError, unscored } from '../../common/assessments.ts';
import { BlobLost } from '../../common/blobs/blobs.ts';
import { filesMatch } from '../../common/compare/compare-files.ts';
import { plainGuess, readGuess } from '../../common/compare/guess.ts';
import { defaultComparison } from '../../common/compare/rules.ts';
import {
  type Assessment,
  BITS_BEYOND_CHANCE,
  type ComputedAnswer,
  type JudgeTask,
  type Outcome,
  type OutputResult,
  type OutputToJudge,
} from '../../common/jobs.ts';
import { ProgramFault, programKey } from '../../common/programs/program.ts';
import { digestsOf } from '../../common/text/digests.ts';
import { type FileData, streamOf } from '../../common/text/file-data.ts';
import { readStart } from '../../common/text/read-start.ts';
import { isOpenEnded } from '../../common/values.ts';
import { isValid } from '../../common/verdict.ts';
import type { StoredText } from '../../common/words/phrases.ts';
import { assess } from './assess.ts';
import { assessAndDraw } from './draw.ts';
import { forEachOutput } from './for-each-output.ts';
import { likenessOf } from './likeness.ts';
import { solve } from './run-roles.ts';
import { suggestProtocol } from './suggest-protocol.ts';
import { dataOf, type Workshop } from './workshop.ts';

export async function judge(
  given: Workshop,
  { outputs, inputs, carried = {}, isTrial }: JudgeTask,
): Promise<Extract<Outcome, { kind: 'judged' }>> {
  const shared = { atHand: new Map<string, FileData>(), ...given };
  for (const [hash, content] of Object.entries(carried)) shared.atHand.set(hash, Buffer.from(content, 'base64'));
  const computed: ComputedAnswer[] = [];
  const results = await forEachOutput(shared, outputs, async (lent, task): Promise<OutputResult> => {
    const workshop = isTrial ? { ...lent, transcripts: [] } : lent;
    const { testCaseId, solver, input, output, criteria } = task;
    let { answer } = task;
    let result: OutputResult;
    try {
      if (answer && carried[answer]) await mend(workshop, answer);
      if (solver && (await isMissing(workshop, answer, output))) {
        const solved = await solve(workshop, solver, input);
        computed.push({ solverKey: programKey(solver), input, answer: solved });
        answer = solved.hash;
      }
      const { textDigest, ...assessment } = await judgeOutput(workshop, { ...task, answer }, inputs);
      const ownAnswer = assessment.verdict === 'wrong-answer' ? answer : null;
      const likeness = task.isPersonal ? await likenessOf(workshop, criteria.comparison, output, ownAnswer) : null;
      result = { testCaseId, ...assessment, likeness, textDigest };
    } catch (error) {
      if (!((error instanceof ProgramFault && error.final) || error instanceof BlobLost)) throw error;
      result = { testCaseId, ...judgeError(error.message), likeness: null, textDigest: null };
    }
    if (isTrial) await addTrial(workshop, { ...task, answer }, result);
    return result;
  });
  return { kind: 'judged', results, computed };
}

async function addTrial(workshop: Workshop, task: OutputToJudge, result: OutputResult): Promise<void> {
  const transcripts = workshop.transcripts ?? [];
  const suggested = isValid(result.verdict)
    ? null
    : await suggestProtocol(workshop, task.criteria, task, await dataOf(workshop, task.output));
  result.trial = { transcripts, suggested };
}

/** An output with the answer's very bytes can take the place of its lost file. */
async function mend(workshop: Workshop, answer: string): Promise<void> {
  if (await workshop.blobs.locate(answer).catch(ignoreLoss)) return;
  await workshop.blobs.put(streamOf(await dataOf(workshop, answer)));
}

/** An output that has the answer's hash can serve as the answer. */
async function isMissing(workshop: Workshop, answer: string | null, output: string): Promise<boolean> {
  return answer === null || (answer !== output && (await dataOf(workshop, answer).catch(ignoreLoss)) === null);
}

function ignoreLoss(error: unknown): null {
  if (error instanceof BlobLost || error instanceof ProgramFault) return null;
  throw error;
}

/**
 * A one-word output may be a guess that happens to equal an input. Excusing it would make that guess free.
 * Only the output is looked at, so that the excuse reveals nothing of the answer.
 */
async function looksLikeAnAnswer(workshop: Workshop, { output }: OutputToJudge): Promise<boolean> {
  return !/\S\s+\S/.test(await readStart(await dataOf(workshop, output)));
}

/** Where answers are few, sending another input's would be a free guess at one's own. */
async function couldBeAGuess(
  workshop: Workshop,
  { isPersonal, earlier, criteria, output, answer }: OutputToJudge,
): Promise<boolean> {
  if (!isPersonal || earlier.length === 0) return false;
  return (await likenessOf(workshop, criteria.comparison, output, answer)).evidenceBits < BITS_BEYOND_CHANCE;
}

async function judgeOutput(
  workshop: Workshop,
  task: OutputToJudge,
  inputs: JudgeTask['inputs'],
): Promise<Assessment & Pick<OutputResult, 'textDigest'>> {
  const { criteria, input, output } = task;
  const assessment = await assessAndDraw(workshop, task);
  const { verdict } = assessment;
  const mayBeBettered = verdict === 'partial' || (verdict === 'accepted' && isOpenEnded(criteria));
  if (verdict !== 'wrong-answer' && !mayBeBettered) return { ...assessment, textDigest: null };

  const data = await dataOf(workshop, output);
  // A guess that is only typed another way is a repeat, and costs no second try.
  const text = criteria.acceptedAnswers ? Buffer.from(plainGuess(await readGuess(data))) : data;
  const { cleanHash, textDigest } = await digestsOf(text, input);
  const excuse = verdict === 'wrong-answer' && (await excuseFor(workshop, task, inputs[output] ?? inputs[cleanHash]));
  if (excuse) return { ...unscored('presentation-error', [excuse]), textDigest: null };
  return { ...assessment, textDigest: criteria.comparison.mode === 'exact' ? null : textDigest };
}

/** A wrong answer with an innocent explanation costs no try. `inputOf` names the test case whose input it is. */
async function excuseFor(
  workshop: Workshop,
  task: OutputToJudge,
  inputOf: string | undefined,
): Promise<StoredText | null> {
  for (const earlier of (await couldBeAGuess(workshop, task)) ? [] : task.earlier) {
    // The old input may have been replaced just because the checker fails on it.
    const forEarlier = await assess(workshop, task.criteria, earlier, task.output).catch(ignoreLoss);
    if (forEarlier?.verdict === 'accepted') return { code: 'old-input' };
  }
  const input = await dataOf(workshop, task.input).catch(ignoreLoss);
  if (input && (await filesMatch(input, await dataOf(workshop, task.output), defaultComparison))) {
    return { code: 'own-input' };
  }
  if (!inputOf || (await looksLikeAnAnswer(workshop, task))) return null;
  return { code: 'other-input', test: inputOf };
}

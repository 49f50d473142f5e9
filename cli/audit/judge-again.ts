import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Criteria, OutputResult } from '../../common/jobs.ts';
import { ProgramFault } from '../../common/programs/program.ts';
import { POINT } from '../../common/verdict.ts';
import { shareAt } from '../../server/domain/contests/window.ts';
import type { ArchivedOutput, ArchiveRecord } from '../../server/domain/exports/archive-record.ts';
import { judge } from '../../worker/handlers/judge.ts';
import type { Workshop } from '../../worker/handlers/workshop.ts';
import { UsageError } from '../errors.ts';
import { correctedReading } from './corrected-rules.ts';
import type { Progress } from './open-archive.ts';
import { windowIn } from './rank-again.ts';

async function resultOf(
  workshop: Workshop,
  record: ArchiveRecord,
  output: ArchivedOutput,
  hash: string,
): Promise<OutputResult | undefined> {
  const criteria = record.criteria[output.criteria] as Criteria | undefined;
  if (!criteria) return undefined;
  const outputs = [{ ...output, criteria, output: hash, solver: null, visualiser: null }];
  const outcome = await judge(workshop, { kind: 'judge', inputs: output.inputOf, outputs }).catch((error: unknown) => {
    throw error instanceof ProgramFault ? new UsageError(`A checker cannot be run here. ${error.message}`) : error;
  });
  return outcome.results[0];
}

export async function judgeAgain(
  workshop: Workshop,
  record: ArchiveRecord,
  progress: Progress,
): Promise<{ differences: string[]; unchecked: string[]; judged: number }> {
  const all = record.contestants.flatMap((contestant) =>
    contestant.submissions.flatMap((submission) =>
      submission.outputs.map((output) => ({ contestant, submission, output })),
    ),
  );
  const differences = [] as string[];
  const unchecked = [] as string[];
  const results = new Map<string, Promise<OutputResult | undefined>>();
  /** Outputs with the same text digest in the archive must really have the same text. */
  const digests = new Map<string | null, string | null>();
  let done = 0;
  await pLimit(2 * availableParallelism()).map(all, async ({ contestant, submission, output }) => {
    const place = `${contestant.username}, submission ${submission.id}, test case ${output.test}`;
    const { sha256, input, answer, criteria, earlier, inputOf } = output;
    progress(++done, all.length);
    if (!sha256) return void unchecked.push(place);
    // Many contestants send the same right output, which is judged only once.
    const key = JSON.stringify([sha256, input, answer, criteria, earlier, inputOf]);
    if (!results.has(key)) results.set(key, resultOf(workshop, record, output, sha256));
    const result = await results.get(key);
    if (!(await workshop.blobs.locate(sha256).catch(() => null)))
      return void differences.push(`${place}: its file is missing, or has been changed.`);
    if (!result || result.verdict === 'judge-error')
      return void differences.push(`${place} cannot be judged. ${result?.adminMessage.slice(0, 300) ?? ''}`);
    if (!digests.has(output.textDigest)) digests.set(output.textDigest, result.textDigest);
    if (output.textDigest && digests.get(output.textDigest) !== result.textDigest)
      differences.push(`${place}: it is counted as the same text as another output, and is not.`);
    const { settings, window } = windowIn(record, contestant, submission.problem);
    const share = shareAt(settings, window, Date.parse(submission.time));
    const now = {
      verdict: result.verdict,
      isInput: sha256 === input,
      score: share * result.score,
      value: result.value ?? result.score / POINT,
      finalValue: result.final?.value ?? null,
      finalScore: share * (result.final?.score ?? 0),
    };
    for (const [name, value] of Object.entries(now)) {
      const archived = output[name as keyof typeof now];
      if (archived === value) continue;
      const cause = correctedReading(record, output, result.verdict);
      differences.push(`${place}: its ${name} is ${value}, but the archive says ${archived}. ${cause}`.trim());
    }
  });
  return { differences: differences.sort(), unchecked, judged: all.length - unchecked.length };
}

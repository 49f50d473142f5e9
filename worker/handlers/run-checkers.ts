import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { valueOfAssessment, withFinal } from '../../common/assessments.ts';
import type { Assessment, Checker, CheckerProtocol, Criteria, InputAndAnswer } from '../../common/jobs.ts';
import { ProgramFault } from '../../common/programs/program.ts';
import { cleanText } from '../../common/text/clean-text.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { beats, HIGHEST_VALUE, isOpenEnded, valued } from '../../common/values.ts';
import { isValid, POINT, scaledScore, shownPoints } from '../../common/verdict.ts';
import { verbatim } from '../../common/words/phrases.ts';
import type { FinishedRun } from '../programs/runner.ts';
import { type CheckedFiles, type CheckerReply, PROTOCOLS } from './checker-protocols.ts';
import { DECIMAL } from './printed-score.ts';
import { runChecker } from './run-checker.ts';
import type { Workshop } from './workshop.ts';

/** The files that a checker or a visualiser is given. They last as long as `use`. */
export async function withCheckedFiles<Result>(
  { blobs, runner }: Workshop,
  criteria: Criteria,
  { input, answer }: InputAndAnswer,
  output: FileData,
  use: (files: CheckedFiles) => Promise<Result>,
): Promise<Result> {
  const against = { input: await blobs.locate(input), answer: answer ? await blobs.locate(answer) : Buffer.alloc(0) };
  if (criteria.comparison.mode === 'exact') return use({ ...against, output });
  const cleaned = cleanText(output);
  if (typeof output !== 'string') {
    const chunks: Buffer[] = [];
    for await (const chunk of cleaned) chunks.push(chunk);
    return use({ ...against, output: Buffer.concat(chunks) });
  }
  return runner.inScratchFolder(async (scratch) => {
    await writeFile(join(scratch, 'output'), cleaned);
    return use({ ...against, output: join(scratch, 'output') });
  });
}

/** Adds a picture to an assessment, made from what its checker had and the folder that it worked in. */
export type Drawing = (
  assessment: Assessment,
  files: CheckedFiles,
  run: { folder: string; checker: Checker } | null,
) => Promise<Assessment>;

/** The lowest assessment that any checker gives. A checker's fault is thrown, and is never the contestant's. */
export function runCheckers(
  workshop: Workshop,
  criteria: Criteria,
  against: InputAndAnswer,
  output: FileData,
  drawing?: Drawing,
): Promise<Assessment> {
  return withCheckedFiles(workshop, criteria, against, output, async (files) => {
    const assessments: Assessment[] = [];
    for (const checker of criteria.checkers) {
      const { request, read } = PROTOCOLS[checker.protocol as CheckerProtocol];
      const judgeRun = async (run: FinishedRun): Promise<Assessment> => {
        const weighed = weighBoth(await read(run, criteria, checker), criteria);
        if (typeof weighed === 'string') throw new ProgramFault(`The checker ${checker.program.path} ${weighed}`, true);
        return drawing ? drawing(weighed, files, { folder: run.folder, checker }) : weighed;
      };
      const assessment = await runChecker(workshop, checker, request(files, criteria.checkerArguments), judgeRun);
      if (!isValid(assessment.verdict)) return assessment;
      assessments.push(assessment);
    }
    const isWorse = (next: Assessment, lowest: Assessment): boolean =>
      beats(criteria.objective ?? 'max', valueOfAssessment(lowest), valueOfAssessment(next));
    return assessments.reduce((lowest, next) => (isWorse(next, lowest) ? next : lowest));
  });
}

/** A final score has the same bounds as the public one. */
function weighBoth(reply: CheckerReply, criteria: Criteria): Assessment | string {
  const shown = weigh(reply, criteria);
  if (typeof shown === 'string' || reply.kind !== 'accepted' || !reply.finalScore) return shown;
  const final = weigh({ ...reply, score: reply.finalScore, fraction: null }, criteria);
  return typeof final === 'string' ? `in final_score.txt ${final}` : withFinal(shown, final);
}

/** An assessment, or what is wrong with the reply. */
function weigh(reply: CheckerReply, criteria: Criteria): Assessment | string {
  if (reply.kind === 'fault') return reply.reason;
  const said = { message: verbatim(reply.message), adminMessage: reply.adminMessage, difference: null };
  if (reply.kind !== 'accepted')
    return {
      verdict: reply.kind,
      score: 0,
      ...said,
      ...(reply.hasCrashed && { message: [{ code: 'checker-crashed' }] }),
    };

  const { maxScore, objective } = criteria;
  const written = reply.score ?? reply.fraction;
  if (written !== null && !DECIMAL.test(written))
    return `gave the score "${written.slice(0, 40)}", which is not a number.`;
  if (isOpenEnded(criteria) && reply.score !== null) {
    // Adding 0 turns -0 into 0.
    const value = Number(written) + 0;
    return Math.abs(value) <= HIGHEST_VALUE
      ? { ...valued(value, criteria), ...said }
      : `gave the value ${value}, outside ±10^18.`;
  }
  if (maxScore === null || objective === 'min') return 'gave no score, which a test case with no highest score needs.';
  const given = scaledScore(Number(written ?? 1), reply.score === null ? maxScore : POINT);
  // A checker can print a third of 100 only nearly.
  const score = Math.round(given) === Math.round(maxScore) ? maxScore : Math.max(0, given);
  if (Math.round(given) < 0 || score > maxScore) {
    const remedy = 'If that is a value to be made high or low, make this an optimisation problem.';
    return `gave the score ${shownPoints(given)}, outside 0 to ${shownPoints(maxScore)}. ${remedy}`;
  }
  return { verdict: score < maxScore ? 'partial' : 'accepted', score, ...said };
}

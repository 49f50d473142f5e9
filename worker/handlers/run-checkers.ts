import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Assessment, Criteria, InputAndAnswer } from '../../common/jobs.ts';
import { ProgramFault } from '../../common/programs/program.ts';
import { cleanText } from '../../common/text/clean-text.ts';
import { POINT, roundedScore, scaledScore, shownPoints } from '../../common/verdict.ts';
import { verbatim } from '../../common/words/phrases.ts';
import { describeEnding, wasKilledFromOutside } from '../programs/execute.ts';
import { type CheckerReply, DECIMAL, PROTOCOLS } from './checker-protocols.ts';
import type { Workshop } from './workshop.ts';

const HIGHEST_SCORE = 1e9 * POINT;

/** The lowest assessment that any checker gives. A checker's fault is thrown, and is never the contestant's. */
export function runCheckers(
  { blobs, runner, limits }: Workshop,
  criteria: Criteria,
  { input, answer }: InputAndAnswer,
  outputPath: string,
): Promise<Assessment> {
  return runner.inScratchFolder(async (scratch) => {
    const files = {
      input: await blobs.locate(input),
      answer: answer ? await blobs.locate(answer) : join(scratch, 'no-answer'),
      output: criteria.comparison.mode === 'exact' ? outputPath : join(scratch, 'output'),
    };
    if (!answer) await writeFile(files.answer, '');
    if (files.output !== outputPath) await writeFile(files.output, cleanText(outputPath, new Set()));

    const assessments: Assessment[] = [];
    for (const { program, protocol } of criteria.checkers) {
      const { request, read } = PROTOCOLS[protocol];
      const reply = await runner.run(program, { ...request(files, criteria.checkerArguments), limits }, async (run) => {
        if (wasKilledFromOutside(run))
          throw new ProgramFault(`The checker ${program.path} ${describeEnding(run)}`, false);
        return run.excess ? ({ kind: 'fault', reason: describeEnding(run) } as const) : read(run, criteria);
      });
      const assessment = weigh(reply, criteria.maxScore);
      if (typeof assessment === 'string') throw new ProgramFault(`The checker ${program.path} ${assessment}`, true);
      if (assessment.verdict !== 'accepted' && assessment.verdict !== 'partial') return assessment;
      assessments.push(assessment);
    }
    return assessments.reduce((lowest, next) => (next.score < lowest.score ? next : lowest));
  });
}

/** An assessment, or what is wrong with the reply. */
function weigh(reply: CheckerReply, maxScore: number | null): Assessment | string {
  if (reply.kind === 'fault') return reply.reason;
  const said = { message: verbatim(reply.message), adminMessage: reply.adminMessage, difference: null };
  if (reply.kind !== 'accepted') return { verdict: reply.kind, score: 0, ...said };

  const written = reply.score ?? reply.fraction;
  if (written !== null && !DECIMAL.test(written))
    return `gave the score "${written.slice(0, 40)}", which is not a number.`;
  if (maxScore === null && reply.score === null) return 'gave no score, which a test case with no highest score needs.';
  const unit = reply.score === null ? (maxScore ?? 0) : POINT;
  const given = scaledScore(Number(written ?? 1), unit);
  const highest = maxScore ?? HIGHEST_SCORE;
  // A checker can print a third of 100 only nearly.
  const score = roundedScore(given) === roundedScore(highest) ? highest : Math.max(0, given);
  if (roundedScore(given) < 0 || score > highest)
    return `gave the score ${shownPoints(given)}, outside 0 to ${shownPoints(highest)}.`;
  return { verdict: maxScore !== null && score < maxScore ? 'partial' : 'accepted', score, ...said };
}

// Checkers that just print a score. They often crash on junk, and print 0 for an invalid output.

import { constants } from 'node:os';
import { NEVER_BEGAN } from '../../common/checker-kinds.ts';
import type { Checker } from '../../common/jobs.ts';
import { readEnd } from '../../common/text/read-start.ts';
import { describeEnding, type Ending } from '../programs/ending.ts';
import type { FinishedRun } from '../programs/runner.ts';
import type { CheckerReply } from './checker-protocols.ts';

export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

const SEARCHED_BYTES = 2 ** 20;
const QUOTED_BYTES = 4096;

const lastScoreIn = (text: string): string | undefined =>
  text
    .split('\n')
    .map((line) => line.trim().replace(/^score\s*=\s*/i, ''))
    .findLast((line) => line.length < 400 && DECIMAL.test(line));

export async function printedScore({ stdoutPath, stderr }: FinishedRun): Promise<string | null> {
  return lastScoreIn(await readEnd(stdoutPath, SEARCHED_BYTES)) ?? lastScoreIn(stderr) ?? null;
}

/** Such a failure is the machine's or the setter's, whatever the output. 126 and 127 are the shell's and the loader's. */
const failedToStart = ({ code, stderr }: Ending): boolean => code === 126 || code === 127 || NEVER_BEGAN.test(stderr);

export async function readPrintedScore(run: FinishedRun, { isZeroValid, program }: Checker): Promise<CheckerReply> {
  if (failedToStart(run)) return { kind: 'fault', reason: `could not start: it ${describeEnding(run)}` };
  if (program.language === 'binary' && run.code === 128 + constants.signals.SIGILL)
    return { kind: 'fault', reason: 'has instructions that this processor lacks. Build it without "native".' };
  // It may quote the answer, or a good output of its own, so its words are for staff.
  const adminMessage = [await readEnd(run.stdoutPath, QUOTED_BYTES), run.stderr].join('\n').trim();
  const said = { message: '', adminMessage };
  if (run.code !== 0)
    return {
      kind: 'wrong-answer',
      message: '',
      adminMessage: `The checker ${describeEnding({ ...run, stderr: adminMessage })}`,
      hasCrashed: true,
    };
  const score = await printedScore(run);
  if (score === null) {
    const quote = adminMessage ? ` It wrote:\n${adminMessage}` : '';
    return { kind: 'fault', reason: `printed no score. One line must be a bare number, or "Score = N".${quote}` };
  }
  if (Number(score) === 0 && !isZeroValid) return { kind: 'wrong-answer', ...said };
  return { kind: 'accepted', score, fraction: null, ...said };
}

import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Checker } from '../jobs.ts';
import { describeEnding } from '../programs/execute.ts';
import type { FinishedRun, RunRequest } from '../programs/runner.ts';
import { readStart } from '../text/read-start.ts';

/** A checker's word, before its score is weighed against the test case's. Scores are still the text it wrote. */
export type CheckerReply =
  | { kind: 'accepted'; score: string | null; fraction: string | null; message: string; adminMessage: string }
  | { kind: 'wrong-answer'; message: string; adminMessage: string }
  | { kind: 'fault'; reason: string };

interface Files {
  input: string;
  answer: string;
  output: string;
}

interface Protocol {
  request(files: Files, extraArguments: string[]): Omit<RunRequest, 'limits'>;
  read(run: FinishedRun): Promise<CheckerReply>;
}

const icpc: Protocol = {
  request: ({ input, answer, output }, extraArguments) => ({
    arguments: [{ file: input }, { file: answer }, 'feedback/', ...extraArguments],
    stdin: output,
    folders: ['feedback'],
  }),
  async read(run) {
    if (run.code !== 42 && run.code !== 43) return { kind: 'fault', reason: describeEnding(run) };
    const folder = join(run.folder, 'feedback');
    const isFolder = (await lstat(folder).catch(() => null))?.isDirectory();
    if (!isFolder) return { kind: 'fault', reason: 'removed its feedback folder.' };
    const [message = '', judgeMessage, score, fraction] = await Promise.all(
      ['teammessage', 'judgemessage', 'score', 'score_multiplier'].map((name) =>
        readStart(join(folder, `${name}.txt`)),
      ),
    );
    const adminMessage = judgeMessage || run.stderr;
    if (run.code === 43) return { kind: 'wrong-answer', message, adminMessage };
    if (score && fraction) return { kind: 'fault', reason: 'wrote both score.txt and score_multiplier.txt.' };
    return { kind: 'accepted', score: score || null, fraction: fraction || null, message, adminMessage };
  },
};

const testlib: Protocol = {
  request: ({ input, answer, output }) => ({
    arguments: [{ file: input }, { file: output }, { file: answer }],
    stdin: null,
  }),
  async read(run) {
    // Its message routinely quotes the answer, so it is for admins alone.
    const said = { message: '', adminMessage: run.stderr };
    // A partial result's exit code is its percentage, which collides with the ordinary codes.
    const percent = /^partially correct \((\d+)\)/.exec(run.stderr)?.[1];
    if (percent) return { kind: 'accepted', score: null, fraction: `${Number(percent) / 100}`, ...said };
    const points = /^points (\S+)/.exec(run.stderr)?.[1];
    if (run.code === 7 && points) return { kind: 'accepted', score: points, fraction: null, ...said };
    if (run.code === 0) return { kind: 'accepted', score: null, fraction: null, ...said };
    // An uncaught exception exits with 1 in most languages, and must not pass for a wrong answer.
    if (run.code === 1 && !CRASH_REPORT.test(run.stderr)) return { kind: 'wrong-answer', ...said };
    // testlib's "presentation error" means only that reading stopped. Were it free, junk after a guess would check the guess.
    if ([2, 4, 8].includes(run.code)) return { kind: 'wrong-answer', ...said };
    return { kind: 'fault', reason: describeEnding(run) };
  },
};

const CRASH_REPORT = /^(?!wrong answer)[\s\S]*?(^Traceback \(most|^Exception in thread|^Node\.js v\d|^SyntaxError)/m;

export const PROTOCOLS: Record<Checker['protocol'], Protocol> = { icpc, testlib };

import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Checker, Criteria } from '../../common/jobs.ts';
import { readStart } from '../../common/text/read-start.ts';
import { isOpenEnded } from '../../common/values.ts';
import { describeEnding } from '../programs/execute.ts';
import type { FinishedRun, RunRequest } from '../programs/runner.ts';
import { cmsMessage, cmsPhrase, testlibResult } from './checker-phrases.ts';
import { readTerryReply } from './terry-reply.ts';

export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A checker's reply, before its score is weighed against the test case's. Scores are still the text it wrote. */
export type CheckerReply =
  | {
      kind: 'accepted';
      score: string | null;
      fraction: string | null;
      finalScore?: string | undefined;
      message: string;
      adminMessage: string;
    }
  | { kind: 'wrong-answer'; message: string; adminMessage: string }
  | { kind: 'fault'; reason: string };

export interface CheckedFiles {
  input: string;
  answer: string;
  output: string;
}

interface Protocol {
  request(files: CheckedFiles, extraArguments: string[]): Omit<RunRequest, 'limits'>;
  read(run: FinishedRun, criteria: Criteria): Promise<CheckerReply>;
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
    const [message = '', judgeMessage, score, fraction, finalScore] = await Promise.all(
      ['teammessage', 'judgemessage', 'score', 'score_multiplier', 'final_score'].map((name) =>
        readStart(join(folder, `${name}.txt`)),
      ),
    );
    const adminMessage = judgeMessage || run.stderr;
    if (run.code === 43) return { kind: 'wrong-answer', message, adminMessage };
    if (score && fraction) return { kind: 'fault', reason: 'wrote both score.txt and score_multiplier.txt.' };
    return { kind: 'accepted', score: score || null, fraction: fraction || null, finalScore, message, adminMessage };
  },
};

/** `quitp` gives its number no scale, so the setter says which it has. */
const testlib = (quitpGives: 'score' | 'fraction' | 'percent'): Protocol => ({
  request: ({ input, answer, output }) => ({
    arguments: [{ file: input }, { file: output }, { file: answer }],
    stdin: null,
  }),
  async read(run) {
    // A testlib checker's message routinely quotes the answer, so it is for admins alone.
    const said = { message: '', adminMessage: run.stderr };
    const accepted = { kind: 'accepted', score: null, fraction: null, ...said } as const;
    const { percent, points } = testlibResult(run);
    if (percent) return { ...accepted, fraction: `${Number(percent) / 100}` };
    if (points && quitpGives !== 'percent') return { ...accepted, [quitpGives]: points };
    if (points)
      return DECIMAL.test(points) && Number(points) >= 0 && Number(points) <= 100
        ? { ...accepted, fraction: `${Number(points) / 100}` }
        : { kind: 'fault', reason: `gave "${points.slice(0, 40)}" by quitp, which is no percentage from 0 to 100.` };
    if (run.code === 0) {
      const speaksCms = cmsPhrase(run.stderr) && DECIMAL.test(await firstLinePrinted(run));
      return speaksCms ? { kind: 'fault', reason: SPEAKS_CMS } : accepted;
    }
    // An uncaught exception exits with 1 in most languages, and must not pass for a wrong answer.
    if (run.code === 1 && !CRASH_REPORT.test(run.stderr)) return { kind: 'wrong-answer', ...said };
    // testlib's "presentation error" means only that reading stopped. Were it free, junk after a guess would check the guess.
    if ([2, 4, 8].includes(run.code)) return { kind: 'wrong-answer', ...said };
    return { kind: 'fault', reason: describeEnding(run) };
  },
});

const CRASH_REPORT = /^(?!wrong answer)[\s\S]*?(^Traceback \(most|^Exception in thread|^Node\.js v\d|^SyntaxError)/m;
const SPEAKS_CMS = 'prints its score as a CMS checker does, but is set to speak testlib. Set its protocol to cms.';

const cms: Protocol = {
  request: ({ input, answer, output }) => ({
    arguments: [{ file: input }, { file: answer }, { file: output }],
    stdin: null,
  }),
  async read(run, criteria) {
    if (run.code !== 0) return { kind: 'fault', reason: describeEnding(run) };
    const [firstLine = ''] = run.stderr.split('\n');
    const line = cmsPhrase(run.stderr) ?? firstLine.trim();
    // The IOI's testlib prints 0 and exits with 0 for its own failure too.
    if (line.startsWith('Judge Failure')) return { kind: 'fault', reason: `failed. It wrote:\n${run.stderr}` };
    const outcome = await firstLinePrinted(run);
    if (!outcome) return { kind: 'fault', reason: `printed no score, and ${describeEnding(run)}` };
    const told = criteria.checkerArguments.includes('private') ? '' : line;
    const said = { message: cmsMessage(told), adminMessage: run.stderr === told ? '' : run.stderr };
    if (Number(outcome) === 0) return { kind: 'wrong-answer', ...said };
    // A threshold works as in CMS's GroupThreshold.
    const [word, threshold] = criteria.checkerArguments;
    if (word === 'threshold' && DECIMAL.test(outcome))
      return Number(outcome) > 0 && Number(outcome) <= Number(threshold)
        ? { kind: 'accepted', score: null, fraction: null, ...said }
        : { kind: 'wrong-answer', ...said };
    const [score, fraction] = isOpenEnded(criteria) ? [outcome, null] : [null, outcome];
    return { kind: 'accepted', score, fraction, ...said };
  },
};

async function firstLinePrinted({ stdoutPath }: FinishedRun): Promise<string> {
  return (await readStart(stdoutPath)).split('\n')[0]?.trim() ?? '';
}

export const PROTOCOLS: Record<Checker['protocol'], Protocol> = {
  icpc,
  testlib: testlib('score'),
  'testlib-fraction': testlib('fraction'),
  'testlib-percent': testlib('percent'),
  cms,
  terry: {
    request: ({ input, output }) => ({ arguments: [{ file: input }, { file: output }], stdin: null }),
    read: readTerryReply,
  },
};

import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Checker, CheckerProtocol, Criteria } from '../../common/jobs.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { readStart } from '../../common/text/read-start.ts';
import { isOpenEnded } from '../../common/values.ts';
import { describeEnding } from '../programs/ending.ts';
import type { FinishedRun } from '../programs/runner.ts';
import { cmsMessage, cmsPhrase, testlibResult } from './checker-phrases.ts';
import { plainFilesIn } from './pictures.ts';
import { DECIMAL, printedScore, readPrintedScore } from './printed-score.ts';
import type { CheckerRequest } from './run-checker.ts';
import { readTerryReply } from './terry-reply.ts';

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
  | { kind: 'wrong-answer'; message: string; adminMessage: string; hasCrashed?: true }
  | { kind: 'fault'; reason: string };

export interface CheckedFiles {
  input: FileData;
  answer: FileData;
  output: FileData;
}

interface Protocol {
  request(files: CheckedFiles, extraArguments: string[]): CheckerRequest;
  read(run: FinishedRun, criteria: Criteria, checker: Checker): Promise<CheckerReply>;
  /** Whether a run bears this protocol's marks, which other checkers seldom leave. */
  recognises(run: FinishedRun): Promise<boolean> | boolean;
}

/** A request that names these files, in this order. */
const naming =
  (...order: (keyof CheckedFiles)[]): Protocol['request'] =>
  (files) => ({ arguments: order.map((name) => ({ file: files[name], shownAs: name })), stdin: null });

const icpc: Protocol = {
  request: (files, extraArguments) => ({
    arguments: [...naming('input', 'answer')(files, []).arguments, 'feedback/', ...extraArguments],
    stdin: files.output,
    folders: ['feedback'],
  }),
  recognises: ({ code }) => code === 42 || code === 43,
  async read(run) {
    if (run.code !== 42 && run.code !== 43) return { kind: 'fault', reason: describeEnding(run) };
    const folder = join(run.folder, 'feedback');
    const isFolder = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory();
    if (!isFolder) return { kind: 'fault', reason: 'removed its feedback folder.' };
    const written = plainFilesIn(folder);
    const [message = '', judgeMessage, score, fraction, finalScore] = await Promise.all(
      ['teammessage', 'judgemessage', 'score', 'score_multiplier', 'final_score'].map((name) =>
        written.includes(`${name}.txt`) ? readStart(join(folder, `${name}.txt`)) : '',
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
  request: naming('input', 'output', 'answer'),
  recognises: ({ stderr }) => /^(ok|wrong answer|wrong output format|points|partially correct)\b/.test(stderr),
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
    if (run.code === 0) return (await cms.recognises(run)) ? { kind: 'fault', reason: SPEAKS_CMS } : accepted;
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
  request: naming('input', 'answer', 'output'),
  recognises: async (run) => Boolean(cmsPhrase(run.stderr)) && DECIMAL.test(await firstLinePrinted(run)),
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

const tcframe: Protocol = {
  request: naming('input', 'answer', 'output'),
  recognises: async (run) => ['AC', 'WA', 'OK'].includes(await firstLinePrinted(run)),
  async read(run) {
    if (run.code !== 0) return { kind: 'fault', reason: describeEnding(run) };
    const [verdict, ...rest] = (await readStart(run.stdoutPath)).split('\n').map((line) => line.trim());
    const said = { message: '', adminMessage: [...rest, run.stderr].join('\n').trim() };
    if (verdict === 'WA') return { kind: 'wrong-answer', ...said };
    const accepted = { kind: 'accepted', score: null, fraction: null, ...said } as const;
    if (verdict === 'AC') return accepted;
    const [, points = '', percent] = /^(\S*?)(%)?(?:\s|$)/.exec(rest[0] ?? '') ?? [];
    if (verdict !== 'OK' || !DECIMAL.test(points))
      return { kind: 'fault', reason: 'printed neither AC nor WA, nor OK with points on the next line.' };
    return percent ? { ...accepted, fraction: `${Number(points) / 100}` } : { ...accepted, score: points };
  },
};

const printsScore = (...order: (keyof CheckedFiles)[]): Protocol => ({
  request: naming(...order),
  recognises: async (run) => run.code === 0 && (await printedScore(run)) !== null,
  read: (run, _criteria, checker) => readPrintedScore(run, checker),
});

/** Those with the surest marks come first. */
export const PROTOCOLS: Record<CheckerProtocol, Protocol> = {
  icpc,
  tcframe,
  cms,
  testlib: testlib('score'),
  'testlib-fraction': testlib('fraction'),
  'testlib-percent': testlib('percent'),
  terry: {
    request: naming('input', 'output'),
    recognises: async (run) => (await readTerryReply(run)).kind !== 'fault',
    read: readTerryReply,
  },
  'prints-score': printsScore('input', 'output'),
  'prints-score-with-answer': printsScore('input', 'output', 'answer'),
};

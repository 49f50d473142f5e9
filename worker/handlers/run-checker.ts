import { join, posix } from 'node:path';
import type { Checker, Transcript } from '../../common/jobs.ts';
import { ProgramFault } from '../../common/programs/program.ts';
import { readHead } from '../../common/text/read-start.ts';
import { describeEnding, wasKilledFromOutside } from '../programs/ending.ts';
import type { FinishedRun, RunRequest } from '../programs/runner.ts';
import { tooMuchMemory, tooSlow } from '../programs/watch.ts';
import { plainFilesIn } from './pictures.ts';
import type { Workshop } from './workshop.ts';

const MAX_SHOWN_BYTES = 64 * 1024;
const MAX_SHOWN_FILES = 10;
/** A checker that was killed, as when the machine runs out of memory, is run again, so that the whole job need not be. */
const MAX_RUNS = 3;

export type CheckerRequest = Omit<RunRequest, 'limits'>;

async function startOf(path: string): Promise<string> {
  const head = await readHead(path, MAX_SHOWN_BYTES + 1);
  return head.subarray(0, MAX_SHOWN_BYTES).toString().trim() + (head.length > MAX_SHOWN_BYTES ? '\n…' : '');
}

async function transcriptOf({ program }: Checker, request: CheckerRequest, run: FinishedRun): Promise<Transcript> {
  const feedback = join(run.folder, 'feedback');
  const printed = [
    ['Standard output', await startOf(run.stdoutPath)],
    ['Error output', run.stderr],
  ];
  const written = plainFilesIn(feedback).filter((name) => name.endsWith('.txt'));
  for (const name of written.slice(0, MAX_SHOWN_FILES)) printed.push([name, await startOf(join(feedback, name))]);
  const words = request.arguments.map((argument) => (typeof argument === 'string' ? argument : argument.shownAs));
  return {
    command: [posix.basename(program.path), ...words].join(' '),
    ending: describeEnding({ ...run, stderr: '' }),
    printed: Object.fromEntries(printed.filter(([, text]) => text)),
  };
}

/** `use` gets only a run that ended by itself and within its limits. Any other is never the contestant's fault. */
export async function runChecker<Result>(
  { runner, limits, transcripts, boxes, onStarved }: Workshop,
  checker: Checker,
  request: CheckerRequest,
  use: (run: FinishedRun) => Promise<Result>,
): Promise<Result> {
  const { program, protocol } = checker;
  for (let runs = 1; ; runs++) {
    const done = await runner.run(program, { ...request, limits, boxes }, async (run) => {
      if (wasKilledFromOutside(run) && runs < MAX_RUNS) return null;
      transcripts?.push(await transcriptOf(checker, request, run));
      if (!run.excess && !wasKilledFromOutside(run)) return { result: await use(run) };
      if (!run.excess || [tooSlow(limits), tooMuchMemory(limits)].includes(run.excess)) onStarved?.();
      const role = protocol === 'measure' ? 'measure' : 'checker';
      throw new ProgramFault(`The ${role} ${program.path} ${describeEnding(run)}`, true);
    });
    if (done) return done.result;
  }
}

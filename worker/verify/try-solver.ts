import { createReadStream } from 'node:fs';
import { valueOfAssessment } from '../../common/assessments.ts';
import { type Program, ProgramFault } from '../../common/programs/program.ts';
import { beats } from '../../common/values.ts';
import type { Cell, Expectation } from '../../common/verify/report.ts';
import { assess } from '../handlers/assess.ts';
import type { Workshop } from '../handlers/workshop.ts';
import { describeEnding } from '../programs/ending.ts';
import { tooSlow } from '../programs/watch.ts';
import { assessedCell, type Bench, cellOf, NOT_RUN, type ReadyCase } from './bench.ts';
import { orFault } from './findings.ts';
import { withScratchBlobs } from './scratch-blobs.ts';

/** An accepted solver may be in a far slower language than the reference. A wrong one is not worth the wait. */
const PATIENCE: Record<Expectation, { timesReference: number; leastSeconds: number }> = {
  accepted: { timesReference: 50, leastSeconds: 20 },
  rejected: { timesReference: 5, leastSeconds: 2 },
};
const MAX_TIMEOUTS = 3;

/** A trial solver's result on each test case. */
export async function trySolver(
  { workshop, works }: Bench,
  program: Program,
  expected: Expectation,
  cases: (ReadyCase | null)[],
): Promise<Cell[]> {
  const cells: Cell[] = [];
  let timeouts = 0;
  for (const testCase of cases) {
    const cell =
      testCase && works(program) && timeouts < MAX_TIMEOUTS
        ? await withScratchBlobs(workshop, (scratch) => tryOn(scratch, program, expected, testCase))
        : NOT_RUN;
    if (cell.result === 'too-slow') timeouts += 1;
    cells.push(cell);
  }
  return cells;
}

async function tryOn(workshop: Workshop, program: Program, expected: Expectation, testCase: ReadyCase): Promise<Cell> {
  const { blobs, runner, limits } = workshop;
  const { against, criteria, reference } = testCase;
  const { timesReference, leastSeconds } = PATIENCE[expected];
  const allowed = reference ? Math.max(leastSeconds, Math.ceil(reference.seconds * timesReference)) : limits.seconds;
  const request = {
    arguments: [],
    stdin: await blobs.locate(against.input),
    limits: { ...limits, seconds: Math.min(allowed, limits.seconds) },
  };
  return runner.run(program, request, async (run) => {
    if (run.code !== 0 || run.excess) {
      return cellOf(run.excess === tooSlow(request.limits) ? 'too-slow' : 'crashed', `It ${describeEnding(run)}`);
    }
    const output = await blobs.put(createReadStream(run.stdoutPath));
    const assessment = await orFault(assess(workshop, criteria, against, output.hash));
    if (assessment instanceof ProgramFault) return cellOf('judge-error', assessment.message);

    // Where no best score is known or reached, the reference solver's is the mark to meet.
    const { verdict } = assessment;
    const isShort = reference && beats(criteria.objective ?? 'max', reference.value, valueOfAssessment(assessment));
    if (verdict === 'partial' && reference && !isShort) return cellOf('accepted', '');
    if (verdict === 'accepted' && isShort) return cellOf('partial', 'It scores less than the reference solver.');
    return assessedCell(assessment);
  });
}

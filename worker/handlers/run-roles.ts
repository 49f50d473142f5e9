import { createReadStream } from 'node:fs';
import type { BlobRef } from '../../common/blobs/blobs.ts';
import { type Program, ProgramFault } from '../../common/programs/program.ts';
import { cleanText } from '../../common/text/clean-text.ts';
import { readStart } from '../../common/text/read-start.ts';
import { describeEnding, type Ending } from '../programs/ending.ts';
import type { Workshop } from './workshop.ts';

const VALID = 42;

function requireCleanExit(role: string, program: Program, ending: Ending): void {
  if (ending.code === 0 && !ending.excess) return;
  throw new ProgramFault(`The ${role} ${program.path} ${describeEnding(ending)}`, ending.excess !== null);
}

export async function solve(
  { blobs, runner, limits, boxes }: Workshop,
  solver: Program,
  input: string,
): Promise<BlobRef> {
  return runner.run(solver, { arguments: [], stdin: await blobs.locate(input), limits, boxes }, (run) => {
    requireCleanExit('solver', solver, run);
    return blobs.put(createReadStream(run.stdoutPath));
  });
}

export function generate(
  { blobs, runner, limits, boxes }: Workshop,
  generator: Program,
  args: string[],
): Promise<BlobRef> {
  return runner.run(generator, { arguments: args, stdin: null, limits, boxes }, (run) => {
    requireCleanExit('generator', generator, run);
    return blobs.put(cleanText(run.stdoutPath));
  });
}

/** The validator's complaint, or null for a valid input. */
export async function validate(
  { blobs, runner, limits, boxes }: Workshop,
  validator: Program,
  args: string[],
  input: string,
): Promise<string | null> {
  // The package format's validators exit with 42 for a valid input, and testlib's with 0.
  const validCode = Object.keys(validator.files).some((path) => path.endsWith('/testlib.h')) ? [VALID, 0] : [VALID];
  return runner.run(validator, { arguments: args, stdin: await blobs.locate(input), limits, boxes }, async (run) => {
    if (run.excess) throw new ProgramFault(`The validator ${validator.path} ${describeEnding(run)}`, true);
    if (validCode.includes(run.code)) return null;
    const said = run.stderr || (await readStart(run.stdoutPath));
    return said || `${validator.path} exited with code ${run.code}; a validator exits with ${VALID} for a valid input.`;
  });
}

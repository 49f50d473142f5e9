import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { ProgramFault } from '../common/programs/program.ts';
import { cleanText } from '../common/text/clean-text.ts';
import { readLimits } from '../server/base/settings.ts';
import { readPackageFolder } from '../server/domain/packages/read-package.ts';
import { solve as runSolver, validate } from '../worker/handlers/run-roles.ts';
import { UsageError } from './errors.ts';
import { temporaryWorkshop } from './temporary-workshop.ts';

export async function solve(problemFolder: string): Promise<number> {
  const workshop = await temporaryWorkshop();
  const { blobs } = workshop;
  const { rules, testCases } = await readPackageFolder(problemFolder, blobs, readLimits(process.env));
  if (rules.puzzle) throw new UsageError(`${problemFolder} is a puzzle. Its answers are in its linejudge.yaml.`);
  if (!rules.solver) throw new UsageError(`${problemFolder} has no solver in submissions/accepted.`);

  const given = await blobs.stage(process.stdin);
  const input = await blobs.put(cleanText(given.path));
  // A validator that takes arguments checks one group's limits, and which group this input is for is unknown.
  const validators = testCases.some(({ settings }) => settings.validatorArguments.length > 0) ? [] : rules.validators;
  try {
    for (const validator of validators) {
      const complaint = await validate(workshop, validator, [], input.hash);
      if (complaint) throw new ProgramFault(`The input is not valid. ${complaint}`, true);
    }
    const answer = await runSolver(workshop, rules.solver, input.hash);
    await pipeline(createReadStream(blobs.pathOf(answer.hash)), process.stdout, { end: false });
    return 0;
  } catch (error) {
    // The reader, such as `head`, has all it wanted.
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return 0;
    if (!(error instanceof ProgramFault)) throw error;
    console.error(error.message);
    return 1;
  }
}

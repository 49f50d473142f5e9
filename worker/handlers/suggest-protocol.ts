// Finds which kind a checker is, by running it as each kind is run.

import { printsScore } from '../../common/checker-kinds.ts';
import type { CheckerProtocol, Criteria, InputAndAnswer } from '../../common/jobs.ts';
import { ProgramFault } from '../../common/programs/program.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { PROTOCOLS } from './checker-protocols.ts';
import { withCheckedFiles } from './run-checkers.ts';
import type { Workshop } from './workshop.ts';

/** A checker that is given the wrong files may hang, and is run up to nine times. */
const MAX_SECONDS = 5;

/** Null if the checker behaves as the kind that it is set to, or as none. `output` had best be a valid one. */
export async function suggestProtocol(
  workshop: Workshop,
  criteria: Criteria,
  against: InputAndAnswer,
  output: FileData,
): Promise<CheckerProtocol | null> {
  const [checker, another] = criteria.checkers;
  if (!checker || another || checker.protocol === 'measure') return null;
  const { program, protocol: chosen } = checker;
  const limits = { ...workshop.limits, seconds: Math.min(workshop.limits.seconds, MAX_SECONDS) };
  return withCheckedFiles(workshop, criteria, against, output, async (files) => {
    const behavesAs = (protocol: CheckerProtocol): Promise<boolean> => {
      const { read, request, recognises } = PROTOCOLS[protocol];
      const asked = { ...request(files, criteria.checkerArguments), limits };
      return workshop.runner
        .run(
          program,
          asked,
          async (run) =>
            !run.excess && (await recognises(run)) && (await read(run, criteria, checker)).kind !== 'fault',
        )
        .catch((error: unknown) => (error instanceof ProgramFault ? false : Promise.reject(error)));
    };
    // Many kinds print a number, so that mark counts only where no surer one is found.
    const isSure = !printsScore(checker);
    if (isSure && (await behavesAs(chosen))) return null;
    const others = (Object.keys(PROTOCOLS) as CheckerProtocol[]).filter((protocol) => protocol !== chosen);
    for (const protocol of others) {
      if (!(await behavesAs(protocol))) continue;
      return !isSure && printsScore({ protocol }) && (await behavesAs(chosen)) ? null : protocol;
    }
    return null;
  });
}

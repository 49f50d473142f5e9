import { ProgramFault } from '../../common/programs/program.ts';
import type { Finding } from '../../common/verify/report.ts';

export const WHOLE_PACKAGE = 'the package';

export const placeOfCase = (name: string): string => `test case ${name}`;

/** Collects what is wrong, so that one fault never hides the next. */
export class Findings {
  readonly faults: Finding[] = [];
  readonly warnings: Finding[] = [];

  fault(place: string, message: string): void {
    this.faults.push({ place, message });
  }

  warn(place: string, message: string): void {
    this.warnings.push({ place, message });
  }

  /** The result of some work, or null after recording that one of the package's programs failed at it. */
  async attempt<Result>(place: string, work: Promise<Result>): Promise<Result | null> {
    const result = await orFault(work);
    if (!(result instanceof ProgramFault)) return result;
    this.fault(place, result.message);
    return null;
  }
}

/** A program's failure is a result here. Any other error is ours, and is thrown. */
export function orFault<Result>(work: Promise<Result>): Promise<Result | ProgramFault> {
  return work.catch((error: unknown) => {
    if (error instanceof ProgramFault) return error;
    throw error;
  });
}

import { constants } from 'node:os';

export interface Ending {
  /** As a shell reports it: 128 plus the signal's number for a process that a signal ended. */
  code: number;
  /** The limit that the program broke, as a phrase that follows the program's name. */
  excess: string | null;
  stderr: string;
}

/** Why a run that should have exited cleanly did not, to follow the program's name. */
export function describeEnding({ code, excess, stderr }: Ending): string {
  const signal = Object.entries(constants.signals).find(([, number]) => number === code - 128)?.[0];
  const how = excess ?? (signal ? `was ended by ${signal}` : `exited with code ${code}`);
  return stderr ? `${how}. It wrote:\n${stderr}` : `${how}.`;
}

/** Whether something other than the program or the judge killed it, as when the system runs out of memory. */
export function wasKilledFromOutside({ code, excess }: Ending): boolean {
  return !excess && [constants.signals.SIGKILL, constants.signals.SIGTERM].includes(code - 128);
}

// A mask is the setter's code run on the contestant's text, and some pairs of them take exponential time.
import { type Context, createContext, Script } from 'node:vm';
import { ProgramFault } from '../programs/program.ts';

const PATIENCE_MS = { shared: 50, alone: 5000 };
/** What masking may take on top, so that a large file is not slow just for its size. */
const MS_PER_BYTE = 1 / 2000;

/** Thrown when masking is slow, so that the comparison runs again on a thread of its own. */
export class HoldsUpOthers extends Error {}

let isThreadShared = false;

export function setThreadShared(isShared: boolean): void {
  isThreadShared = isShared;
}

// Only a script's time limit can interrupt a regular expression.
const callWork = new Script('work()');
let context: Context | undefined;

/** Runs one file's masking, a batch at a time, and throws once it has taken too long. */
export function maskTimer(masks: RegExp[]): <Result>(bytes: number, work: () => Result) => Result {
  const patience = isThreadShared ? PATIENCE_MS.shared : PATIENCE_MS.alone;
  let left = patience;
  return (bytes, work) => {
    left = Math.min(patience, left + bytes * MS_PER_BYTE);
    context ??= createContext();
    context.work = () => {
      const startedAt = performance.now();
      const result = work();
      left -= performance.now() - startedAt;
      return result;
    };
    try {
      return callWork.runInContext(context, { timeout: Math.max(1, Math.ceil(left)) });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      if (isThreadShared) throw new HoldsUpOthers();
      const named = masks.map(({ source }) => source).join(' or ');
      const remedy = 'Rewrite it so that no part can match the same text in several ways, as (\\w+\\s?)+ can.';
      throw new ProgramFault(`The mask ${named} took more than ${patience / 1000} s on this file. ${remedy}`, true);
    }
  };
}

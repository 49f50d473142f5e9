import type { Text } from '../../../common/words/say.ts';
import type { Staging } from '../uploads/staging.ts';

/** `server/parser-process.ts` finds each parser by its name. */
export type ParserName =
  | 'outputs'
  | 'packages'
  | 'zip-listing'
  | 'zip-corrections'
  | 'zip-review'
  | 'zip-tests'
  | 'roster'
  | 'statement'
  | 'sample-submission'
  | 'code';

/** Work on something that a user sent, which `runParser` does in another process. Input and output are plain data. */
export interface Parser<Input, Output> {
  name: ParserName;
  /** What the overview calls the work. */
  activity: string;
  seconds: number;
  memoryMib: number;
  /** The refusal's words, given a limit such as "10 s". */
  pastLimit(limit: Text): Text;
  /** Files added to `staging` last as long as the staging of the request. Those kept are stored once this has returned. */
  run(input: Input, staging: Staging): Promise<Output>;
}

/** For what may hold gigabytes in thousands of files, each of which is synced to the disk. */
export const BULK_LIMITS = { seconds: 600, memoryMib: 512 };

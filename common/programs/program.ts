import { createHash } from 'node:crypto';

export type LanguageId =
  'typescript' | 'javascript' | 'python' | 'python2' | 'c' | 'cpp' | 'java' | 'rust' | 'script' | 'binary';

export interface Program {
  /** The program's file or folder in the problem's package. */
  path: string;
  language: LanguageId;
  /** The blob of each file that it is built from, by path in the package. */
  files: Record<string, string>;
  /** A non-admin sent the program or a part of it, so it runs only in isolation. */
  untrusted?: true;
}

export interface RunLimits {
  seconds: number;
  memoryBytes: number;
  outputBytes: number;
  /** The run gives way to all others. A worker adds it to the limits of a job that draws pictures. */
  isLowestPriority?: boolean;
  /** Ends the run early. A worker adds it to the limits of a job. */
  cancelled?: AbortSignal;
  /** Awaited before each program, so that a long job lets others use its slot. A worker adds it too. */
  takeTurn?: () => Promise<void>;
}

/** Equal for two programs exactly when they are built from the same files. */
export function programKey({ path, language, files }: Program): string {
  const sortedFiles = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
  return createHash('sha256')
    .update(JSON.stringify([path, language, sortedFiles]))
    .digest('hex');
}

/** A program that no admin sent has reached a machine without isolation. */
export class NeedsIsolation extends Error {
  constructor({ path }: Program) {
    super(`${path} was not sent by an admin, so it runs only under bubblewrap.`);
  }
}

/** A program cannot be built or did not run properly. The message is for admins. */
export class ProgramFault extends Error {
  /** Whether another try would surely end the same way, or would cost a whole time limit to find out. */
  readonly final: boolean;

  constructor(message: string, final: boolean) {
    super(message);
    this.final = final;
  }
}

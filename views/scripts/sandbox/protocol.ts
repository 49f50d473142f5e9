// The messages between a problem's page and the worker that runs a program.

interface ProgramError {
  /** Such as `NameError`. */
  name: string;
  message: string;
  line: number | null;
  /** The error as the language prints it, with only the program's own frames. */
  trace: string;
}

/** After `too-deep` and `broken` the interpreter cannot be used again. */
export type Ending =
  | { kind: 'done' }
  | { kind: 'error'; error: ProgramError }
  | { kind: 'exit'; code: string }
  | { kind: 'too-deep' }
  | { kind: 'broken'; message: string };

export type Stream = 'output' | 'errors';

/** The first message to a worker. The port that comes with it carries all later ones. */
export type RuntimeBlobs = Record<string, Blob>;

export interface RunRequest {
  code: string;
  input: ArrayBuffer;
}

export type WorkerMessage =
  /** `made` has files that make the next start quicker. */
  | { kind: 'ready'; made: RuntimeBlobs }
  | { kind: 'not-started'; message: string }
  | { kind: 'printed'; stream: Stream; bytes: Uint8Array<ArrayBuffer> }
  | { kind: 'ended'; ending: Ending };

// What the server and the editor's browser scripts agree on.

export const EDITOR_LANGUAGES = {
  python: { name: 'Python', extension: '.py' },
  javascript: { name: 'JavaScript', extension: '.js' },
} as const;

export type EditorLanguage = keyof typeof EDITOR_LANGUAGES;

export const EDITOR_LANGUAGE_IDS = Object.keys(EDITOR_LANGUAGES) as EditorLanguage[];

export const MAX_CODE_BYTES = 64 * 1024;

/** The limits of one run of a program, on one input. Only Python's memory can be limited from inside a browser. */
export const RUN_LIMITS = {
  seconds: 60,
  inputBytes: 64 * 2 ** 20,
  outputBytes: 16 * 2 ** 20,
  errorBytes: 64 * 1024,
  pythonMemoryBytes: 2 ** 30,
};

export interface SavedCode {
  language: EditorLanguage;
  text: string;
  /** 0 for a starter, which has never been saved. */
  version: number;
}

/** The files that a language needs in the browser. The first is the worker's script. */
export type RuntimeFiles = { name: string; address: string; size: number }[];

export interface Runtimes {
  frameAddress: string;
  files: Record<EditorLanguage, RuntimeFiles>;
}

export interface PlannedTest {
  name: string;
  isSample: boolean;
  inputAddress: string;
  /** Null while the input is still being made. */
  inputSize: number | null;
  /** Why the test case is not run, if it is not. */
  whyLeftOut: string | null;
}

/** What may be run and sent just now. Its texts are in the reader's language. */
export interface RunPlan {
  tests: PlannedTest[];
  uploadAddress: string;
  /** Why no upload at all is taken. */
  whyClosed: string | null;
  /** Why no output for a secret test case is taken. */
  whySecretsWait: string | null;
  /** Set where the secret inputs come only with an attempt, and one can be started. */
  attempt: { address: string; question: string } | null;
  /** What it may cost to send only some of the secret test cases' outputs. */
  costOfPartial: string | null;
}

export interface ShownVerdict {
  test: string;
  outcome: 'pending' | 'rejected' | 'right' | 'not-rejected';
  html: string;
}

/** A contestant's upload is judged after its reply. A setter's trial is judged at once, and recorded nowhere. */
export type UploadReply = { message: string } & ({ id: number } | { verdicts: ShownVerdict[] });

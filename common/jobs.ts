import type { BlobRef } from './blobs/blobs.ts';
import type { DifferenceRow } from './compare/comparison.ts';
import type { ComparisonRules } from './compare/rules.ts';
import type { LanguageId, Program, RunLimits } from './programs/program.ts';
import type { MeasureName } from './table/measures.ts';
import type { TableReading } from './table/reading.ts';
import type { Objective } from './values.ts';
import type { Verdict } from './verdict.ts';
import type { CheckupTask, VerifyReport, VerifyTask } from './verify/report.ts';
import type { StoredText } from './words/phrases.ts';

/** Each kind of work has slots of its own, so that slow work never holds up a small upload. */
export const LANE_SLOTS = {
  quick: 16,
  large: 2,
  checked: 2,
  prepare: 4,
  personal: 2,
  background: 1,
  pictures: 1,
  apart: 1,
} as const;

export type Lane = keyof typeof LANE_SLOTS;

export const LANES = Object.keys(LANE_SLOTS) as Lane[];

/** In each lane, how many jobs a worker may be handed beyond its slots, to take turns at them. */
export const SPARE_JOBS = 16;

/**
 * Beside a queue for each lane, there are two for jobs of any lane, which a worker takes even while its slots are full.
 * Only an isolated worker listens to `isolated`.
 */
export type QueueName = Lane | 'spare' | 'isolated';

export const QUEUES: QueueName[] = [...LANES, 'spare', 'isolated'];

/** Whose work a job is. Parties take turns at a lane's slots, and so do each party's workloads. */
export interface JobSource {
  /** The setter or, for an admin's problem, the contest. */
  party: string;
  /** One problem in one contest, or outside any. */
  workload: string;
}

export const CHECKER_PROTOCOLS = [
  'icpc',
  'prints-score',
  'prints-score-with-answer',
  'testlib',
  'testlib-fraction',
  'testlib-percent',
  'cms',
  'tcframe',
  'terry',
] as const;

export type CheckerProtocol = (typeof CHECKER_PROTOCOLS)[number];

export interface Checker {
  program: Program;
  /** A `measure` is given a table's matched rows, and not the output. */
  protocol: CheckerProtocol | 'measure';
  /** Otherwise a checker that prints a score of 0 has found the output invalid. */
  isZeroValid?: true | undefined;
}

/** How one test case's output gets its verdict: by the checkers, which must all accept, or else by comparison. */
export interface Criteria {
  comparison: ComparisonRules;
  checkers: Checker[];
  checkerArguments: string[];
  /** The score of an accepted output; null where a checker's score has no upper bound. */
  maxScore: number | null;
  /** Set in an optimisation problem, whose checker or measure gives a value rather than a score. */
  objective: Objective | null;
  /** The best value known beforehand. */
  target: number | null;
  /** Set in a puzzle, whose output must be one of these. */
  acceptedAnswers?: string[] | undefined;
}

export interface InputAndAnswer {
  input: string;
  answer: string | null;
}

export interface OutputToJudge extends InputAndAnswer {
  testCaseId: number;
  output: string;
  criteria: Criteria;
  /** What the test case handed out before it was edited, to recognise an output made from a stale download. */
  earlier: InputAndAnswer[];
  /** Makes the answer if its file is lost, or if the solver changed after this personal input was made. */
  solver: Program | null;
  visualiser: Program | null;
  /** A larger picture would not fit the contestant's quota, and is not stored. */
  maxPictureBytes?: number;
  isPersonal: boolean;
}

export interface JudgeTask {
  kind: 'judge';
  outputs: OutputToJudge[];
  /** Inputs that may have been sent by mistake: their test cases' names, by hash. */
  inputs: Record<string, string>;
  /** Outputs that have no file: their bytes in base64, by hash. */
  carried?: Record<string, string>;
  /** A setter is trying the outputs, and is shown all that the checkers print. */
  isTrial?: boolean;
  /** The task is quick and runs no program, so it can share a job with others. */
  isLight?: boolean;
}

/** Light tasks, each under its job's key. Sending one alone through the queue would cost more than doing it. */
export interface BatchTask {
  kind: 'batch';
  parts: { key: string; task: JudgeTask }[];
}

export interface PrepareTask {
  kind: 'prepare';
  source: { input: BlobRef } | { generator: Program; arguments: string[] };
  validators: Program[];
  validatorArguments: string[];
  solver: Program | null;
  /** What this solver printed for this input before, if it has run on it. */
  knownAnswer: BlobRef | null;
  suppliedAnswer: BlobRef | null;
  criteria: Criteria;
  /** Set for a contestant's own input. Some are solved a second way too. */
  personal: { secondSolver: Program | null } | null;
}

/** Runs a package's wrong solvers on an input, to learn what the usual mistakes look like there. */
export interface TrialTask {
  kind: 'trial';
  input: string;
  solvers: Program[];
}

export type Task = JudgeTask | PrepareTask | TrialTask | VerifyTask | CheckupTask;

/** Everything a worker needs: it names files by hash and never opens the database. */
export interface Job {
  key: string;
  lane: Lane;
  limits: RunLimits;
  task: Task | BatchTask;
  /** The job runs in a process of its own, because workers have died running it or it would block their thread. */
  suspect: boolean;
  /** Left out in the lane `quick`, whose jobs are too short to need turns. */
  source?: JobSource;
}

/** Where an output first goes wrong. Feedback levels decide which parts a contestant sees. */
export interface Difference {
  line: number;
  column: number;
  outputLine: string | null;
  summary: StoredText[];
  rows: DifferenceRow[];
}

export interface Picture {
  hash: string;
  /** A picture named `judgeimage` is shown only to staff. */
  name: string;
}

export interface Assessment {
  verdict: Verdict;
  score: number;
  /** The measured value, where it differs from the score in points. */
  value?: number;
  /** The value and score that rank instead, once results are released. */
  final?: { value: number; score: number };
  picture?: Picture & BlobRef;
  /** A picture was drawn, but was larger than `maxPictureBytes`. */
  isPictureLeftOut?: true;
  /** How the visualiser failed on this output. It is for staff alone. */
  visualiserFault?: string;
  /** Safe for the contestant at every feedback level. */
  message: StoredText[];
  adminMessage: string;
  difference: Difference | null;
}

/** What is compared to find an output that was copied. */
export interface Likeness {
  /** Equal for outputs that differ only in form. */
  fingerprint: string;
  /** Roughly how many coin tosses would have to agree for it to match another answer by chance. */
  evidenceBits: number;
}

/** With this much evidence, a match is chance less than once in a hundred. */
export const BITS_BEYOND_CHANCE = 7;

/** One run of a checker, in words. */
export interface Transcript {
  command: string;
  ending: string;
  /** Its streams and feedback files that are not empty, by name. */
  printed: Record<string, string>;
}

export interface OutputResult extends Assessment {
  testCaseId: number;
  /** Set in a setter's trial. */
  trial?: { transcripts: Transcript[]; suggested: CheckerProtocol | null };
  likeness: Likeness | null;
  /** Equal for outputs to one input that differ only in how they were saved. Null if a repeat would cost nothing. */
  textDigest: string | null;
}

export interface ComputedAnswer {
  solverKey: string;
  input: string;
  answer: BlobRef;
}

/** An answer that is a fit table for its input. Both are named by hash. */
export interface CheckedTable {
  answer: string;
  input: string;
  measure: MeasureName;
  reading: TableReading;
}

export type Outcome =
  | { kind: 'judged'; results: OutputResult[]; computed: ComputedAnswer[] }
  | {
      kind: 'prepared';
      input: BlobRef;
      computed: ComputedAnswer | null;
      table: CheckedTable | null;
      fingerprint: string | null;
      tookMs: number;
    }
  | { kind: 'verified'; report: VerifyReport }
  | { kind: 'checked-up'; faults: string[]; suggested: CheckerProtocol | null }
  /** By the text digest of each output, the path of the first solver that printed it. */
  | { kind: 'tried'; solvers: Record<string, string> }
  /** The job would block its lane, and must move to `lane`: `apart` for a slow mask, `checked` for a program. */
  | { kind: 'slow'; lane: Lane }
  /** The job has an untrusted program, and this worker is not isolated. No try is used up. */
  | { kind: 'needs-isolation' }
  /** The test case or a program is at fault, and another try would end the same way. */
  | { kind: 'rejected'; message: string; difference: Difference | null }
  /** The job failed in a way that another try may not. */
  | { kind: 'failed'; message: string }
  /** This worker lacks a compiler, disk space or its server just now. No try is used up. */
  | { kind: 'declined'; message: string; needs: LanguageId[] | null };

export type JobOutcome = Outcome | { kind: 'batch'; parts: { key: string; outcome: Outcome }[] };

export interface WorkerStatus {
  id: string;
  host: string;
  isolated: boolean;
  languages: LanguageId[];
}

/** A job is slow once it has had a slot for this long. */
export const SLOW_JOB_MS = 10_000;

export interface SlowJob {
  key: string;
  /** The time since the worker took the job. */
  ageMs: number;
}

export interface Heartbeat {
  kind: 'heartbeat';
  worker: WorkerStatus;
  slowJobs: SlowJob[];
  /** How many outputs are done, by the key of each job that is under way. */
  progress?: Record<string, number>;
}

/** Tells a worker that nobody waits for a job any longer. */
export interface Cancellation {
  cancelled: string;
}

export type Report = { kind: 'outcome'; key: string; outcome: JobOutcome } | Heartbeat;

export const HEARTBEAT_MS = 2000;

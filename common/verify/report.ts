import type { BlobRef } from '../blobs/blobs.ts';
import type { Criteria, InputAndAnswer } from '../jobs.ts';
import type { Program } from '../programs/program.ts';
import type { Verdict } from '../verdict.ts';

export type Expectation = 'accepted' | 'rejected';

export interface CaseToVerify {
  name: string;
  kind: 'sample' | 'secret';
  /** Null if the input is to be generated. */
  input: BlobRef | null;
  suppliedAnswer: BlobRef | null;
  /** A generator that is used in place of the problem's. */
  ownGenerator: Program | null;
  /** The generator's arguments, with the seed first. Null for a test case with no recipe. */
  generatorArguments: string[] | null;
  /** The generator's arguments for a personal input, where the recipe has separate ones. */
  personalArguments: string[] | null;
  validatorArguments: string[];
  criteria: Criteria;
}

export interface VerifyTask {
  kind: 'verify';
  solver: Program | null;
  generator: Program | null;
  visualiser: Program | null;
  validators: Program[];
  trialSolvers: { program: Program; expected: Expectation }[];
  testCases: CaseToVerify[];
  /** What the import did not honour. They come back among the warnings. */
  notes: string[];
}

/** A test case that a checker or a visualiser can be tried on. */
export interface JunkTarget {
  name: string;
  criteria: Criteria;
  against: InputAndAnswer;
  /** What the reference solver printed, if anything did. */
  rightOutput: string | null;
}

/** The quick part of verifying, which needs no solver to be run. */
export interface CheckupTask {
  kind: 'checkup';
  programs: Program[];
  visualiser?: Program;
  targets: JunkTarget[];
}

export interface Finding {
  /** A program's path, "test case NAME" or "the package". */
  place: string;
  /** May run to several lines, where it quotes a program. */
  message: string;
}

/** `not-run` follows from a fault elsewhere, or from a solver's being too slow again and again. */
export type CellResult = Verdict | 'too-slow' | 'crashed' | 'not-run';

export interface Cell {
  result: CellResult;
  /** The first difference, or what the checker or the solver said. Empty for an accepted output. */
  detail: string;
}

export interface GridRow {
  solver: string;
  expected: Expectation | 'reference';
  /** One cell for each of the report's test cases. */
  cells: Cell[];
}

export interface GridColumn {
  name: string;
  kind: 'sample' | 'secret';
  /** How many wrong solvers this test case catches. */
  catches: number;
  /** How many of these solvers no other secret test case catches. Always 0 for a sample. */
  catchesAlone: number;
}

export interface VerifyReport {
  /** The problem is sound if this list is empty. */
  faults: Finding[];
  warnings: Finding[];
  testCases: GridColumn[];
  /** The reference solver, then the other accepted ones, then the wrong ones. */
  rows: GridRow[];
}

/** How to show each result in a grid, and in its key. */
export const CELL_LEGEND: Record<CellResult, { mark: string; meaning: string }> = {
  accepted: { mark: '.', meaning: 'accepted' },
  partial: { mark: 'P', meaning: 'partial score' },
  'presentation-error': { mark: 'F', meaning: 'presentation error' },
  'wrong-answer': { mark: 'W', meaning: 'wrong answer' },
  'too-slow': { mark: 'T', meaning: 'too slow' },
  crashed: { mark: 'C', meaning: 'crashed' },
  'judge-error': { mark: '!', meaning: 'the checker failed' },
  'not-run': { mark: '-', meaning: 'not run' },
};

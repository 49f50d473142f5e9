import { toldInFull } from '../../common/assessments.ts';
import type { Assessment, InputAndAnswer } from '../../common/jobs.ts';
import type { Program } from '../../common/programs/program.ts';
import type { CaseToVerify, Cell, VerifyTask } from '../../common/verify/report.ts';
import type { Workshop } from '../handlers/workshop.ts';
import type { Findings } from './findings.ts';

/** What every step of one verification works with. */
export interface Bench {
  workshop: Workshop;
  task: VerifyTask;
  findings: Findings;
  /** False for a program that did not build, which has been reported already. */
  works(program: Program): boolean;
}

/** A test case that outputs can be judged on. */
export interface ReadyCase extends CaseToVerify {
  against: InputAndAnswer;
  inputSize: number;
  /** Null where there is no reference solver, or it failed. */
  reference: { output: string; seconds: number; value: number } | null;
}

const MAX_DETAIL_LENGTH = 300;

export const NOT_RUN: Cell = { result: 'not-run', detail: '' };

export function cellOf(result: Cell['result'], detail: string): Cell {
  return { result, detail: detail.length > MAX_DETAIL_LENGTH ? `${detail.slice(0, MAX_DETAIL_LENGTH)}…` : detail };
}

export function assessedCell(assessment: Assessment): Cell {
  return cellOf(assessment.verdict, assessment.verdict === 'accepted' ? '' : toldInFull(assessment));
}

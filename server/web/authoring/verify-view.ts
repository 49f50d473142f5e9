// The page that verifies a problem, with the latest report.

import { count } from '../../../common/format.ts';
import { CELL_LEGEND, type Finding, type VerifyReport } from '../../../common/verify/report.ts';
import type { App } from '../../base/app.ts';
import { verificationOf } from '../../domain/authoring/verification.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { draftProgress, type ProblemPage, problemPage } from '../rejudging/heading-view.ts';
import type { Badge } from './test-case-view.ts';

interface ReportView extends Pick<VerifyReport, 'testCases'> {
  badge: Badge;
  isOutdated: boolean;
  findings: (Finding & { tone: string; kind: string })[];
  rows: { solver: string; expected: string; cells: { words: string; detail: string; isMarked: boolean }[] }[];
}

export interface VerifyView extends ProblemPage {
  buttonLabel: string;
  failure: string | null;
  report: ReportView | null;
}

function reportView({ faults, warnings, rows, testCases }: VerifyReport, isOutdated: boolean): ReportView {
  return {
    badge:
      faults.length > 0
        ? { tone: 'wrong-answer', words: count(faults.length, 'fault') }
        : { tone: 'accepted', words: 'No faults' },
    isOutdated,
    findings: [
      ...faults.map((finding) => ({ ...finding, tone: 'bad', kind: 'Fault' })),
      ...warnings.map((finding) => ({ ...finding, tone: 'warn', kind: 'Warning' })),
    ],
    testCases,
    rows: rows.map(({ solver, expected, cells }) => ({
      solver: solver.slice(solver.lastIndexOf('/') + 1),
      expected,
      cells: cells.map(({ result, detail }) => ({
        words: result === 'accepted' ? '✓' : CELL_LEGEND[result].meaning,
        detail,
        isMarked: result !== 'accepted' && result !== 'not-run',
      })),
    })),
  };
}

export function verifyView(app: App, problem: Problem): VerifyView {
  const verification = verificationOf(app, problem);
  return {
    ...problemPage(problem, draftProgress(app, problem), '/verify'),
    title: `Verify · ${problem.title}`,
    busy: verification !== null && !verification.report && !verification.failure,
    buttonLabel: verification ? 'Verify again' : 'Verify',
    failure: verification?.failure ?? null,
    report: verification?.report ? reportView(verification.report, verification.outdated) : null,
  };
}

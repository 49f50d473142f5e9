import { isOpenEnded } from '../../common/values.ts';
import type { CaseToVerify, Cell, CellResult, GridColumn, GridRow } from '../../common/verify/report.ts';
import { someOf } from '../../common/verify/some-of.ts';
import type { Findings } from './findings.ts';

const CAUGHT: CellResult[] = ['partial', 'presentation-error', 'wrong-answer', 'crashed', 'too-slow'];

/** These solvers were meant to break limits on time or memory, which an output-only contest does not have. */
const MEANT_TO_BREAK_LIMITS = /^submissions\/(time_limit_exceeded|run_time_error|brute_force)\//;

/** Records what a trial solver's results say about it, the checker and the test set. */
export function weighTrial({ solver, expected, cells }: GridRow, cases: CaseToVerify[], findings: Findings): void {
  const results = cases.flatMap((testCase, index) => {
    const cell = cells[index];
    return cell ? [{ ...testCase, ...cell }] : [];
  });
  const having = (...wanted: CellResult[]): typeof results => results.filter(({ result }) => wanted.includes(result));
  const where = (found: (CaseToVerify & Cell)[]): string =>
    `${someOf(found.map(({ name }) => name))}.${found[0]?.detail ? ` On ${found[0].name}: ${found[0].detail}` : ''}`;

  const unjudged = having('judge-error');
  if (unjudged.length > 0) findings.fault(solver, `The checker fails on its output for ${where(unjudged)}`);
  const slow = having('too-slow');

  if (expected === 'accepted') {
    // With no highest score, accepted solvers may well differ in how good they are.
    const lower = having('partial').filter(({ criteria }) => isOpenEnded(criteria));
    const failed = having(...CAUGHT).filter((found) => !slow.includes(found) && !lower.includes(found));
    if (failed.length > 0) findings.fault(solver, `It should be accepted, but fails ${where(failed)}`);
    if (slow.length > 0) findings.warn(solver, `It was too slow to be checked on ${where(slow)}`);
    return;
  }

  const caught = having(...CAUGHT).filter((found) => !slow.includes(found));
  if (caught.some(({ kind }) => kind === 'secret')) return;
  if (slow.length > 0) {
    findings.warn(solver, 'Only its slowness is caught. Contestants have no time limit, so a patient one may pass.');
  } else if (unjudged.length > 0 || having('not-run').length > 0) {
    // The fault that kept it from being judged has been reported, and the missing results might have caught it.
  } else if (MEANT_TO_BREAK_LIMITS.test(solver)) {
    findings.warn(solver, 'It passes every secret test case, as the time and memory it uses do not count here.');
  } else if (caught.length > 0) {
    findings.fault(solver, 'Only samples catch it, and they are not scored. Add a secret test case that it fails.');
  } else {
    findings.fault(solver, 'It should be rejected, but passes every test case. Add one that it fails.');
  }
}

/** What each test case is worth. */
export function gridColumns(cases: CaseToVerify[], rows: GridRow[]): GridColumn[] {
  const columns = cases.map(({ name, kind }): GridColumn => ({ name, kind, catches: 0, catchesAlone: 0 }));
  for (const { cells } of rows.filter(({ expected }) => expected === 'rejected')) {
    const catching = columns.filter((_, index) => CAUGHT.includes(cells[index]?.result ?? 'not-run'));
    for (const column of catching) column.catches += 1;
    const [only, another] = catching.filter(({ kind }) => kind === 'secret');
    if (only && !another) only.catchesAlone += 1;
  }
  return columns;
}

import { stat } from 'node:fs/promises';
import { CELL_LEGEND, type Finding, type VerifyReport } from '../common/verify/report.ts';
import { Refusal } from '../server/base/refusal.ts';
import { readLimits } from '../server/base/settings.ts';
import { readLonePackage } from '../server/domain/packages/read-package.ts';
import { verifyTask } from '../server/domain/packages/verify-task.ts';
import { WHOLE_PACKAGE } from '../worker/verify/findings.ts';
import { verify as runVerification } from '../worker/verify/verify.ts';
import { UsageError } from './errors.ts';
import { temporaryWorkshop } from './temporary-workshop.ts';
import { harmless } from './terminal-text.ts';

/** Checks a package in a folder or a zip, prints the report and returns the exit code. */
export async function verify(problemFolder: string, { strict }: { strict: boolean }): Promise<number> {
  const facts = await stat(problemFolder).catch(() => {
    throw new UsageError(`Cannot read ${problemFolder}. Give the folder of a problem package, or a zip of it.`);
  });
  const workshop = await temporaryWorkshop();
  const kind = facts.isDirectory() ? 'folder' : 'zip';
  const read = await readLonePackage(problemFolder, kind, workshop.blobs, readLimits(process.env)).catch(
    (error: unknown) => {
      // A package that cannot be read has a fault. Only something that is no package at all makes a wrong call.
      if (error instanceof Refusal && error.code !== 'not-a-package') return error;
      throw error;
    },
  );
  if (read instanceof Refusal) {
    print(findingLines('fault', [{ place: WHOLE_PACKAGE, message: read.message }]));
    return 1;
  }

  const { content, notUnderstood } = read;
  const { puzzle } = content.rules;
  const extent = puzzle
    ? `a puzzle with ${counted(puzzle.answers.length, 'accepted answer')}`
    : counted(content.testCases.length, 'test case');
  print([`Verifying ${content.title}: ${extent}.`, '']);
  const report = await runVerification(workshop, verifyTask(content), showStep);
  if (process.stderr.isTTY) showStep('');
  const stopping = strict ? notUnderstood : [];
  const faults = [...stopping.map((message) => ({ place: WHOLE_PACKAGE, message })), ...report.faults];
  const warnings = report.warnings.filter(({ message }) => !stopping.includes(message));
  const totals = `${counted(faults.length, 'fault')}, ${counted(warnings.length, 'warning')}`;
  print([
    ...gridLines(report),
    ...findingLines('warning', warnings),
    ...findingLines('fault', faults),
    ...(stopping.length > 0 ? ['To go on without what is not understood, add --no-strict.'] : []),
    `${faults.length > 0 ? 'Failed' : 'Passed'}: ${totals}.`,
  ]);
  return faults.length > 0 ? 1 : 0;
}

function print(lines: string[]): void {
  console.log(harmless(lines.join('\n')));
}

/** On a terminal, each step takes the place of the last. */
function showStep(step: string): void {
  const { stderr } = process;
  stderr.write(stderr.isTTY ? `\r\x1b[K${harmless(step).slice(0, stderr.columns - 1)}` : `${harmless(step)}\n`);
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function findingLines(label: string, findings: Finding[]): string[] {
  return findings.map(({ place, message }) => `${label}: ${place}: ${message.replaceAll('\n', '\n    ')}`);
}

/** A line for each test case and a numbered column for each solver, as test cases are usually the more. */
function gridLines({ rows, testCases }: VerifyReport): string[] {
  if (rows.length === 0 || testCases.length === 0) return [];
  const nameWidth = Math.max('Test case'.length, ...testCases.map(({ name }) => name.length));
  const cellWidth = String(rows.length).length + 1;
  const line = (name: string, cells: string[], worth: string): string =>
    `${name.padEnd(nameWidth)} ${cells.map((cell) => cell.padStart(cellWidth)).join('')}   ${worth}`.trimEnd();
  const numbers = rows.map((_, index) => String(index + 1));
  const hasWrongSolvers = rows.some(({ expected }) => expected === 'rejected');
  const shown = new Set(rows.flatMap(({ cells }) => cells.map(({ result }) => CELL_LEGEND[result])));
  return [
    ...rows.map(({ solver, expected }, index) => `${String(index + 1).padStart(cellWidth)}  ${solver} (${expected})`),
    '',
    line('Test case', numbers, hasWrongSolvers ? 'Wrong solvers caught' : ''),
    ...testCases.map(({ name, catches, catchesAlone }, index) => {
      const marks = rows.map(({ cells }) => CELL_LEGEND[cells[index]?.result ?? 'not-run'].mark);
      const worth = catchesAlone > 0 ? `${catches} (${catchesAlone} by no other)` : String(catches);
      return line(name, marks, hasWrongSolvers ? worth : '');
    }),
    '',
    [...shown].map(({ mark, meaning }) => `${mark} ${meaning}`).join('   '),
    '',
  ];
}

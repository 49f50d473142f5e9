import { suggestionInWords } from '../../common/checker-kinds.ts';
import { bestForJunk } from '../../common/verify/best-for-junk.ts';
import type { GridRow, VerifyReport, VerifyTask } from '../../common/verify/report.ts';
import type { Workshop } from '../handlers/workshop.ts';
import type { Bench } from './bench.ts';
import { unbuildablePrograms } from './build-programs.ts';
import { type CheckedCase, checkTestCase } from './check-test-case.ts';
import { Findings, WHOLE_PACKAGE } from './findings.ts';
import { withScratchBlobs } from './scratch-blobs.ts';
import { tryAnswersOnChecker } from './try-answers.ts';
import { junkFindings, likelierProtocol, tryJunkOnValidators } from './try-junk.ts';
import { trySolver } from './try-solver.ts';
import { firstVisualiserFault } from './try-visualiser.ts';
import { gridColumns, weighTrial } from './weigh-trials.ts';

/** Tries out a whole problem, one program at a time, and reports everything that is wrong with it. */
export function verify(
  workshop: Workshop,
  task: VerifyTask,
  onStep: (step: string) => void = () => {},
): Promise<VerifyReport> {
  return withScratchBlobs(workshop, async (scratch) => {
    const findings = new Findings();
    checkCompleteness(task, findings);
    onStep('Building the programs');
    const unbuildable = await unbuildablePrograms(scratch, task, findings);
    const bench: Bench = { workshop: scratch, task, findings, works: ({ path }) => !unbuildable.has(path) };

    const checked: CheckedCase[] = [];
    for (const testCase of task.testCases) {
      onStep(`Test case ${checked.length + 1} of ${task.testCases.length}: ${testCase.name}`);
      checked.push(await checkTestCase(bench, testCase));
    }
    onStep('Trying junk on the validators and checkers');
    const cases = checked.map(({ ready }) => ready);
    await tryJunkOnValidators(bench);
    const targets = cases
      .filter((ready) => ready !== null)
      .map((ready) => ({ ...ready, rightOutput: ready.reference?.output ?? null }));
    for await (const { weight, place, message } of junkFindings(scratch, bestForJunk(targets)))
      findings[weight](place, message);
    await tryAnswersOnChecker(bench, targets);
    const suggested = await likelierProtocol(scratch, bestForJunk(targets), findings.faults.length > 0);
    if (suggested) findings.fault(WHOLE_PACKAGE, suggestionInWords(suggested));
    if (task.visualiser && bench.works(task.visualiser)) {
      onStep(`Trying ${task.visualiser.path}`);
      const fault = await firstVisualiserFault(scratch, task.visualiser, targets);
      if (fault) findings.fault(task.visualiser.path, fault);
    }

    const rows: GridRow[] = task.solver
      ? [{ solver: task.solver.path, expected: 'reference', cells: checked.map(({ referenceCell }) => referenceCell) }]
      : [];
    for (const { program, expected } of task.trialSolvers.toSorted((a, b) => a.expected.localeCompare(b.expected))) {
      onStep(`Trying ${program.path}`);
      const row = { solver: program.path, expected, cells: await trySolver(bench, program, expected, cases) };
      weighTrial(row, task.testCases, findings);
      rows.push(row);
    }
    return { faults: findings.faults, warnings: findings.warnings, testCases: gridColumns(task.testCases, rows), rows };
  });
}

function checkCompleteness({ testCases, solver, validators, notes }: VerifyTask, findings: Findings): void {
  if (!testCases.some(({ kind }) => kind === 'secret')) {
    findings.fault(WHOLE_PACKAGE, 'There are no secret test cases, so nobody can solve the problem. Add one.');
  }
  if (!testCases.some(({ criteria }) => criteria.acceptedAnswers)) {
    if (!solver) findings.warn(WHOLE_PACKAGE, 'There is no reference solver, so nothing confirms the answers.');
    if (validators.length === 0) findings.warn(WHOLE_PACKAGE, 'There is no input validator, so no input is checked.');
  }
  for (const note of notes) findings.warn(WHOLE_PACKAGE, note);
}

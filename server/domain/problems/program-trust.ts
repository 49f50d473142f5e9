import { type Program, programKey } from '../../../common/programs/program.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import type { ProblemRules, TestCaseContent } from './model.ts';

export function programsIn(rules: ProblemRules, testCases: TestCaseContent[]): Program[] {
  return [
    rules.solver,
    rules.generator,
    rules.visualiser,
    ...rules.validators,
    ...[...rules.checkers, ...rules.trialSolvers].map(({ program }) => program),
    ...testCases.map(({ recipe }) => recipe?.program),
  ].filter((program) => program !== null && program !== undefined);
}

/** Refuses a program that no worker may run. `field` is the form's field that brought it. */
export function requireIsolation({ dispatcher }: App, program: Program, field?: string): void {
  if (!program.untrusted || dispatcher.expectsIsolation()) return;
  const refusal = new Refusal(
    409,
    'not-isolated',
    `${program.path} cannot be run here. A program from anybody but an admin runs only on an isolated worker, and ` +
      'this judge has none. Ask an admin to send the program, or to install bubblewrap on a Linux worker.',
  );
  throw field ? refusal.at(field) : refusal;
}

/** Marks programs that have just been read as coming from somebody who is no admin. */
export function distrust(app: App, programs: Program[], field?: string): void {
  for (const program of programs) {
    program.untrusted = true;
    requireIsolation(app, program, field);
  }
}

/** Checks the programs that come back from an earlier revision, except those that are already `present`. */
export function requireIsolationForReturning(app: App, returning: Program[], present: Program[]): void {
  const known = new Set(present.filter(({ untrusted }) => untrusted).map(programKey));
  for (const program of returning)
    if (program.untrusted && !known.has(programKey(program))) requireIsolation(app, program);
}

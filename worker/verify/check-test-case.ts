import { valueOfAssessment } from '../../common/assessments.ts';
import type { BlobRef } from '../../common/blobs/blobs.ts';
import { type Program, ProgramFault } from '../../common/programs/program.ts';
import type { CaseToVerify, Cell } from '../../common/verify/report.ts';
import { assess } from '../handlers/assess.ts';
import { solverRefusalHeadline } from '../handlers/prepare.ts';
import { generate, solve, validate } from '../handlers/run-roles.ts';
import { checkTable } from '../handlers/tables.ts';
import { assessedCell, type Bench, cellOf, NOT_RUN, type ReadyCase } from './bench.ts';
import { orFault, placeOfCase } from './findings.ts';

export interface CheckedCase {
  /** Null where a fault leaves nothing to judge outputs against. */
  ready: ReadyCase | null;
  referenceCell: Cell;
}

/** Generates, validates and solves a test case, and tries its recipe for contestants' own inputs. */
export async function checkTestCase(bench: Bench, testCase: CaseToVerify): Promise<CheckedCase> {
  const place = placeOfCase(testCase.name);
  const input = await inputOf(bench, testCase, place);
  const checked = input ? await checkInput(bench, testCase, input, place) : { ready: null, referenceCell: NOT_RUN };

  const personalPlace = `${place}, with personal_args`;
  const personal = testCase.personalArguments && (await generated(bench, testCase.personalArguments, personalPlace));
  if (personal) await checkInput(bench, { ...testCase, suppliedAnswer: null }, personal, personalPlace);
  return checked;
}

async function generated(
  bench: Bench,
  args: string[],
  place: string,
  own: Program | null = null,
): Promise<BlobRef | null> {
  const generator = own ?? bench.task.generator;
  if (!generator || !bench.works(generator)) return null;
  return bench.findings.attempt(place, generate(bench.workshop, generator, args));
}

async function inputOf(bench: Bench, testCase: CaseToVerify, place: string): Promise<BlobRef | null> {
  const { input, generatorArguments, ownGenerator } = testCase;
  if (!generatorArguments) return input;
  if (!bench.task.generator && !ownGenerator) {
    bench.findings.fault(place, 'It has a recipe, but the problem has no generator. Add one, or remove the recipe.');
  }
  const made = await generated(bench, generatorArguments, place, ownGenerator);
  if (input && made && made.hash !== input.hash) {
    const remedy = 'Generate it again, and check that the generator takes its randomness from the seed alone.';
    bench.findings.warn(place, `Its recipe gives a different input from the stored one. ${remedy}`);
  }
  return input ?? made;
}

async function checkInput(bench: Bench, testCase: CaseToVerify, input: BlobRef, place: string): Promise<CheckedCase> {
  const { workshop, task, findings, works } = bench;
  const { suppliedAnswer, criteria } = testCase;
  for (const validator of task.validators.filter(works)) {
    const validating = validate(workshop, validator, testCase.validatorArguments, input.hash);
    const complaint = await findings.attempt(place, validating);
    if (complaint) findings.fault(place, `${validator.path} says that the input is not valid: ${complaint}`);
  }

  // The wait for a turn is no part of the solver's time.
  await workshop.limits.takeTurn?.();
  const started = performance.now();
  const solved = task.solver && works(task.solver) ? await orFault(solve(workshop, task.solver, input.hash)) : null;
  const seconds = (performance.now() - started) / 1000;
  const failure = solved instanceof ProgramFault ? solved.message : null;
  const output = solved instanceof ProgramFault ? null : solved;
  if (failure) findings.fault(place, failure);
  const unjudged = failure ? cellOf('crashed', failure) : NOT_RUN;

  const hasChecker = criteria.checkers.length > 0;
  const answer = suppliedAnswer ?? output;
  if (!answer && !task.solver && !hasChecker && !criteria.acceptedAnswers) {
    findings.fault(place, 'It has no answer, and the problem has no solver or checker. Supply one of the three.');
  }
  const canJudge = (answer || (hasChecker && !task.solver)) && criteria.checkers.every(({ program }) => works(program));
  if (!canJudge) return { ready: null, referenceCell: unjudged };

  const against = { input: input.hash, answer: answer?.hash ?? null };
  const ready: ReadyCase = { ...testCase, against, inputSize: input.size, reference: null };
  const { fault: answerFault } = await checkTable(workshop, criteria, input.hash, answer?.hash);
  if (answerFault) findings.fault(place, answerFault);
  if (!output || answerFault) return { ready, referenceCell: unjudged };
  const assessment = await findings.attempt(place, assess(workshop, criteria, against, output.hash));
  if (!assessment) return { ready, referenceCell: cellOf('judge-error', '') };

  const referenceCell = assessedCell(assessment);
  if (assessment.verdict === 'partial') {
    findings.warn(place, "The checker gives the reference solver's output less than the full score.");
  } else if (assessment.verdict !== 'accepted') {
    findings.fault(place, `${solverRefusalHeadline(criteria)} ${referenceCell.detail}`.trim());
  }
  return {
    ready: { ...ready, reference: { output: output.hash, seconds, value: valueOfAssessment(assessment) } },
    referenceCell,
  };
}

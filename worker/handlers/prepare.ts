import { toldInFull } from '../../common/assessments.ts';
import { suggestionInWords } from '../../common/checker-kinds.ts';
import type { Assessment, Criteria, InputAndAnswer, Outcome, PrepareTask } from '../../common/jobs.ts';
import { ProgramFault, programKey } from '../../common/programs/program.ts';
import { findTool } from '../../common/programs/toolchain.ts';
import { isValid } from '../../common/verdict.ts';
import { assess } from './assess.ts';
import { likenessOf } from './likeness.ts';
import { generate, solve, validate } from './run-roles.ts';
import { suggestProtocol } from './suggest-protocol.ts';
import { checkTable } from './tables.ts';
import { dataOf, type Workshop } from './workshop.ts';

type Rejection = Extract<Outcome, { kind: 'rejected' }>;

const passes = ({ verdict }: Assessment): boolean => isValid(verdict);

function rejection(headline: string, assessment: Assessment): Rejection {
  return {
    kind: 'rejected',
    message: `${headline} ${toldInFull(assessment)}`.trim(),
    difference: assessment.difference,
  };
}

export const solverRefusalHeadline = ({ checkers }: Criteria): string =>
  checkers.length > 0
    ? "The checker does not accept the reference solver's output."
    : "The reference solver's output differs from the supplied answer.";

/** Where the checker fails on the solver's output, or rejects it, the likeliest cause is that it is of another kind. */
async function refusalOfSolver(
  workshop: Workshop,
  criteria: Criteria,
  against: InputAndAnswer,
  output: string,
): Promise<Rejection | null> {
  const refusal = await assess(workshop, criteria, against, output).then(
    (own) => (passes(own) ? null : rejection(solverRefusalHeadline(criteria), own)),
    (error: unknown) =>
      error instanceof ProgramFault && error.final
        ? ({ kind: 'rejected', message: error.message, difference: null } as const)
        : Promise.reject(error),
  );
  const suggested = refusal && (await suggestProtocol(workshop, criteria, against, await dataOf(workshop, output)));
  return suggested ? { ...refusal, message: `${refusal.message}\n${suggestionInWords(suggested)}` } : refusal;
}

/** Makes an input fit to hand out: generated if need be, validated, and solved. */
export async function prepare(workshop: Workshop, task: PrepareTask): Promise<Outcome> {
  const startedAt = performance.now();
  const { source, solver, suppliedAnswer, criteria, personal } = task;
  const input = 'input' in source ? source.input : await generate(workshop, source.generator, source.arguments);

  for (const validator of task.validators) {
    const complaint = await validate(workshop, validator, task.validatorArguments, input.hash);
    if (complaint) return { kind: 'rejected', message: `The input is not valid. ${complaint}`, difference: null };
  }

  const answer = solver && (task.knownAnswer ?? (await solve(workshop, solver, input.hash)));
  const { fault, table } = await checkTable(workshop, criteria, input.hash, (suppliedAnswer ?? answer)?.hash);
  if (fault) return { kind: 'rejected', message: fault, difference: null };

  if (!solver || !answer) {
    const tookMs = performance.now() - startedAt;
    if (suppliedAnswer || criteria.acceptedAnswers || criteria.checkers.length > 0)
      return { kind: 'prepared', input, computed: null, table, fingerprint: null, tookMs };
    const message = 'This problem has no solver and no checker, so supply the answer with the input.';
    return { kind: 'rejected', message, difference: null };
  }

  const against = { input: input.hash, answer: (suppliedAnswer ?? answer).hash };
  const refusal = await refusalOfSolver(workshop, criteria, against, answer.hash);
  if (refusal) return refusal;

  const second = personal?.secondSolver;
  if (second && (await findTool(second.language))) {
    const other = await assess(workshop, criteria, against, (await solve(workshop, second, input.hash)).hash);
    if (!passes(other)) return rejection(`${second.path} disagrees with the reference solver.`, other);
  }
  return {
    kind: 'prepared',
    input,
    computed: { solverKey: programKey(solver), input: input.hash, answer },
    table,
    fingerprint: personal && (await likenessOf(workshop, criteria.comparison, answer.hash, null)).fingerprint,
    tookMs: performance.now() - startedAt,
  };
}

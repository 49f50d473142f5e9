import type { Outcome, PrepareTask } from '../jobs.ts';
import { assess } from './assess.ts';
import { generate, solve, validate } from './run-roles.ts';
import type { Workshop } from './workshop.ts';

/** Makes an input fit to hand out: generated if need be, validated, and solved. */
export async function prepare(workshop: Workshop, task: PrepareTask): Promise<Outcome> {
  const { source, solver, suppliedAnswer, criteria } = task;
  const input = 'input' in source ? source.input : await generate(workshop, source.generator, source.arguments);

  for (const validator of task.validators) {
    const complaint = await validate(workshop, validator, task.validatorArguments, input.hash);
    if (complaint) return { kind: 'rejected', message: `The input is not valid. ${complaint}`, difference: null };
  }

  if (!solver) {
    if (suppliedAnswer || criteria.checkers.length > 0) return { kind: 'prepared', input, answer: null };
    const message = 'This problem has no solver and no checker, so supply the answer with the input.';
    return { kind: 'rejected', message, difference: null };
  }

  const answer = task.knownAnswer ?? (await solve(workshop, solver, input.hash));
  const against = { input: input.hash, answer: (suppliedAnswer ?? answer).hash };
  const { verdict, message, adminMessage, difference } = await assess(workshop, criteria, against, answer.hash);
  if (verdict === 'accepted' || verdict === 'partial') return { kind: 'prepared', input, answer };

  const headline =
    criteria.checkers.length > 0
      ? "The checker does not accept the reference solver's output."
      : "The reference solver's output differs from the supplied answer.";
  const details = [difference?.summary, message, adminMessage].filter(Boolean);
  return { kind: 'rejected', message: [headline, ...details].join(' '), difference };
}

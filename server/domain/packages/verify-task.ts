import type { VerifyTask } from '../../../common/verify/report.ts';
import { argumentsOf, criteriaFor, type ProblemContent } from '../problems/model.ts';

export function verifyTask({ rules, testCases, origin }: ProblemContent): VerifyTask {
  return {
    kind: 'verify',
    solver: rules.solver,
    generator: rules.generator,
    visualiser: rules.visualiser,
    validators: rules.validators,
    trialSolvers: rules.trialSolvers,
    testCases: testCases.map(({ name, kind, input, suppliedAnswer, recipe, settings }) => ({
      name,
      kind,
      input,
      suppliedAnswer: rules.solverOverrules ? null : suppliedAnswer,
      ownGenerator: recipe?.program ?? null,
      generatorArguments: recipe && argumentsOf(recipe),
      personalArguments: recipe?.personalArguments ? [recipe.seed, ...recipe.personalArguments] : null,
      validatorArguments: settings.validatorArguments,
      criteria: criteriaFor(rules, settings),
    })),
    notes: origin.notes,
  };
}

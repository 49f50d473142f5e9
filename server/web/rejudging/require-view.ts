// The page that requires a test case of everybody.

import type { Problem } from '../../domain/problems/problems.ts';
import { isRequiredOfAll, movesOfRequirement, requirementFor } from '../../domain/rejudging/require-of-all.ts';
import { namelessFor } from '../../domain/rejudging/shown-preview.ts';
import type { Call } from '../http/route.ts';
import { draftProgress, type ProblemPage, problemPage } from './heading-view.ts';
import { type MovesView, movesView } from './preview-view.ts';

export interface RequireView extends ProblemPage {
  name: string;
  isRequired: boolean;
  moves: MovesView;
}

export async function requireView({ app, request, user }: Call, problem: Problem, name: string): Promise<RequireView> {
  const requirement = requirementFor(app, problem, name);
  const moves = await movesOfRequirement(app, problem.id, requirement);
  return {
    ...problemPage(problem, draftProgress(app, problem)),
    title: `Require ${requirement.name} of everybody`,
    name: requirement.name,
    isRequired: isRequiredOfAll(app, problem, requirement),
    moves: movesView(request, moves.map(namelessFor(app, user))),
  };
}

// The form by which a setter tries an output, which several of a problem's pages have.

import type { App } from '../../base/app.ts';
import type { Trial } from '../../domain/authoring/try-output.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { openDraft } from '../../domain/rejudging/drafts.ts';
import { testStates } from '../../domain/rejudging/test-states.ts';
import { problemHome } from './heading-view.ts';

const MAX_TESTS_OFFERED = 1000;

export interface TryOutputForm extends Pick<Trial, 'by' | 'test'> {
  action: string;
  tests: string[][];
  hasDraft: boolean;
}

/** Null while there is nothing to try an output on. */
export function tryOutputForm(app: App, problem: Problem, by: Trial['by'], test = ''): TryOutputForm | null {
  const names = testStates(app, problem.id).flatMap(({ name, input }) => (input ? name : []));
  if (problem.isPuzzle || names.length === 0) return null;
  return {
    action: `${problemHome(problem)}/try-output`,
    tests: names.slice(0, MAX_TESTS_OFFERED).map((name) => [name, name]),
    hasDraft: openDraft(app, problem.id) !== undefined,
    by,
    test,
  };
}

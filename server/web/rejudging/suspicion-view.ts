// The warning that a test case's answer may be wrong.

import { count } from '../../../common/format.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import type { Suspicion } from '../../domain/rejudging/suspicions.ts';
import { contestIdOfSubmission } from '../../domain/standings/read-submissions.ts';
import type { Call } from '../http/route.ts';
import { problemHome } from './heading-view.ts';

export interface SuspicionView {
  home: string;
  title: string;
  test: string;
  isPuzzle: boolean;
  evidence: string;
  /** Where to see the difference. Null if the reader may not open that submission. */
  address: string | null;
}

export function suspicionView({ app, user }: Call, problem: Problem, suspicion: Suspicion): SuspicionView {
  const { agreeing, passed, submissionId, test, tried } = suspicion;
  const agreement = agreeing > 1 ? `, and ${agreeing} sent the same rejected output` : '';
  const mayOpen = may(user, 'assist', { id: contestIdOfSubmission(app, submissionId) });
  return {
    home: problemHome(problem),
    title: problem.title,
    test,
    isPuzzle: problem.isPuzzle,
    evidence: `${passed} of ${count(tried, 'contestant')} passed it${agreement}.`,
    address: mayOpen ? `/submissions/${submissionId}#output-${test}` : null,
  };
}

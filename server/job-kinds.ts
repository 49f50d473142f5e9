import { verifyProblem } from './authoring/verification.ts';
import { judgeSubmission } from './judging/judge-submission.ts';
import { preparePersonalInput } from './personal/pools.ts';
import { checkUpProblem } from './problems/checkups.ts';
import { prepareTestCase } from './problems/prepare-test-case.ts';
import type { JobKind, JobKindName } from './queue/owed-jobs.ts';
import { prepareRejudgeInput } from './rejudging/start-rejudge.ts';

export const jobKinds: Record<JobKindName, JobKind> = {
  judging: judgeSubmission,
  'test-case': prepareTestCase,
  'rejudge-input': prepareRejudgeInput,
  verification: verifyProblem,
  checkup: checkUpProblem,
  'personal-input': preparePersonalInput,
};

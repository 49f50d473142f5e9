import type { JobKind } from './base/queue/job-kind.ts';
import { verifyProblem } from './domain/authoring/verification.ts';
import { preparePersonalInput } from './domain/inputs/pools.ts';
import { drawPictures } from './domain/judging/draw-pictures.ts';
import { judgeSubmission } from './domain/judging/judge-submission.ts';
import { judgeTrial } from './domain/judging/trials.ts';
import type { JobKindName } from './domain/owed-jobs.ts';
import { checkUpProblem } from './domain/problems/checkups.ts';
import { runWrongSolvers } from './domain/problems/trial-runs.ts';
import { checkInput, prepareTestCase } from './domain/rejudging/prepare-draft.ts';

export const jobKinds: Record<JobKindName, JobKind> = {
  judging: judgeSubmission,
  drawing: drawPictures,
  'test-case': prepareTestCase,
  'draft-check': checkInput,
  verification: verifyProblem,
  checkup: checkUpProblem,
  'setter-trial': judgeTrial,
  'trial-run': runWrongSolvers,
  'personal-input': preparePersonalInput,
};

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { JudgeTask } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import type { ContestantProblem } from '../contests/contestants.ts';
import type { Revision } from '../problems/revisions.ts';

/** Saving a file another way changes its size by this factor at most, as UTF-32 with CRLF does. */
const MAX_GROWTH = 8;

/** The contestant's inputs that one of these outputs could be, going by its size. */
export function mistakableInputs(
  { db }: App,
  { contestantId }: ContestantProblem,
  { testSet }: Revision,
  outputs: { size: number }[],
): JudgeTask['inputs'] {
  const ownInputs = `SELECT input_hash AS hash, input_size AS size FROM personal_inputs
    WHERE contestant_id = ? AND test_case_id = ?`;
  const inputs = testSet.flatMap(({ name, input, recipe, testCaseId }) =>
    [input, ...(recipe ? db.all<BlobRef>(ownInputs, contestantId, testCaseId) : [])].map((own) => ({
      name,
      ...own,
    })),
  );
  const sizes = outputs.map(({ size }) => size);
  const least = Math.max(Math.min(...sizes) / MAX_GROWTH, 1);
  const most = Math.max(...sizes) * MAX_GROWTH;
  const fitting = inputs.filter(({ size }) => size >= least && size <= most);
  return Object.fromEntries(fitting.map(({ hash, name }) => [hash, name]));
}

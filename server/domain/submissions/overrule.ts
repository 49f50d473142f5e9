// Staff's decisions on one contestant's results. Each has a reason, which the contestant is told.

import { z } from 'zod';
import { scaledScore } from '../../../common/verdict.ts';
import type { StoredText } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { requiredLine } from '../../base/fields.ts';
import { conflict, invalid, notFound } from '../../base/refusal.ts';
import { titleForAll } from '../contests/access.ts';
import type { Contestant } from '../contests/contestants.ts';
import { type Contest, problemIn, problemsOf } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';
import { sendMessage } from '../messages/messages.ts';
import { adjustmentsOf } from '../standings/adjustments.ts';
import type { Submission } from '../standings/read-submissions.ts';
import { ruleOf } from '../standings/rules.ts';

export const reasonField = requiredLine(500);

const MAX_ADJUSTMENTS = 200;
const AMOUNT_RULE = 'Use a number other than 0, from -1000000000 to 1000000000.';

export const adjustmentFields = z.strictObject({
  problem: z.string(),
  amount: z
    .preprocess(
      (typed) => (typeof typed === 'string' ? Number(typed.replace('−', '-')) : typed),
      z.number(AMOUNT_RULE).refine((amount) => amount !== 0 && Math.abs(amount) <= 1e9, AMOUNT_RULE),
    )
    .describe('Points, or under ICPC rules penalty minutes.'),
  reason: reasonField,
});

/** A submission that is set aside earns nothing, and costs no try or cap. A null reason makes it count again. */
export function setAside(app: App, submission: Submission, reason: string | null): void {
  const { id: submissionId, contestId, contestantId } = submission;
  if (reason === submission.setAside) return;
  app.db.transaction(() => {
    for (const table of ['set_aside', 'chosen'])
      app.db.run(`DELETE FROM ${table} WHERE submission_id = ?`, submissionId);
    if (reason) app.db.run('INSERT INTO set_aside (submission_id, reason) VALUES (?, ?)', submissionId, reason);
    const news: StoredText = reason
      ? { code: 'set-aside', submissionId, reason }
      : { code: 'counts-again', submissionId };
    sendMessage(app, { contestId, contestantId }, [news]);
  });
}

/** Returns the adjustment's id. */
export function adjust(
  app: App,
  contest: Contest,
  contestant: Contestant,
  fields: z.output<typeof adjustmentFields>,
): number {
  const { amount, reason } = fields;
  const problem = problemIn(app, contest, fields.problem);
  const problemId = problem.id;
  const title = titleForAll(app, contest, problem);
  const { adjusts } = ruleOf(contest);
  if (!adjusts)
    throw invalid('The value ranking has no points to adjust. Set a submission aside instead.').at('amount');
  const isPenalty = adjusts === 'penalty';
  if (isPenalty && !Number.isInteger(amount)) throw invalid('Use a whole number of minutes.').at('amount');
  if (phaseOf(app, contest) === 'scheduled')
    throw conflict('The contest has not started, so there is nothing to adjust.');
  if (adjustmentsOf(app, contest, contestant.id, 'staff').length >= MAX_ADJUSTMENTS)
    throw conflict(`A contestant is limited to ${MAX_ADJUSTMENTS} adjustments. Take one back first.`);
  const [score, penalty] = isPenalty ? [0, amount] : [scaledScore(amount), 0];
  const whose = { contestId: contest.id, contestantId: contestant.id };
  return app.db.transaction(() => {
    sendMessage(app, whose, [{ code: 'adjusted', title, score, penalty, reason }]);
    const sql =
      'INSERT INTO adjustments (contestant_id, problem_id, score, penalty, reason, made_at) VALUES (?, ?, ?, ?, ?, ?)';
    return app.db.insert(sql, contestant.id, problemId, score, penalty, reason, app.clock());
  });
}

export function takeBackAdjustment(app: App, contest: Contest, contestant: Contestant, id: number): void {
  const sql = `UPDATE adjustments SET taken_back_at = ? WHERE id = ? AND contestant_id = ? AND taken_back_at IS NULL
    RETURNING score, penalty, problem_id AS problemId, (SELECT title FROM problems WHERE id = problem_id) AS title`;
  const whose = { contestId: contest.id, contestantId: contestant.id };
  app.db.transaction(() => {
    type Gone = { problemId: number; title: string; score: number; penalty: number };
    const { problemId, ...gone } = app.db.get<Gone>(sql, app.clock(), id, contestant.id) ?? notFound('adjustment');
    const problem = problemsOf(app, contest).find((one) => one.id === problemId);
    const title = problem ? titleForAll(app, contest, problem) : gone.title;
    sendMessage(app, whose, [{ code: 'adjustment-taken-back', ...gone, title }]);
  });
}

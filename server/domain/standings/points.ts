import { roundedScore } from '../../../common/verdict.ts';
import { groupedScore, type Standing } from './grouped-score.ts';
import { counts, inOrderSent, isUndecided } from './history.ts';
import type { Cell, Rule } from './rule.ts';
import { foldTries, requiredOf } from './tries.ts';

export const points: Rule = {
  cell(submissions, facts) {
    // Nothing carries over between timed attempts, so the best attempt counts.
    const byAttempt = new Map<number | undefined, Map<number, Standing>>();
    const steps: Cell['steps'] = [];
    const inOrder = inOrderSent(submissions);
    for (const sent of inOrder) {
      const { at, outputs, attempt } = sent;
      const best = byAttempt.get(attempt?.id) ?? new Map<number, Standing>();
      byAttempt.set(attempt?.id, best);
      const scoring = outputs.filter(
        (output) => counts(facts, output) && (output.score > 0 || output.verdict === 'accepted'),
      );
      for (const { testCaseId, score, verdict } of scoring) {
        const before = best.get(testCaseId);
        best.set(testCaseId, {
          score: Math.max(score, before?.score ?? 0),
          accepted: before?.accepted || verdict === 'accepted',
        });
      }
      if (scoring.length === 0) continue;
      // A test case added later does not pull down a group's minimum or average.
      const required = new Set(requiredOf(sent, facts));
      const secret = new Map([...facts.secret].filter(([id]) => required.has(id)));
      const score = groupedScore(best, { secret, groups: facts.groups });
      if (roundedScore(score) > roundedScore(steps.at(-1)?.score ?? 0)) steps.push({ at, score });
    }
    // A score may still rise after every test case is accepted, so nothing pending is passed over.
    const pending = inOrder.filter(({ outputs }) => outputs.some(isUndecided));
    return {
      solvedAt: foldTries(submissions, facts).find(({ kind }) => kind === 'solved')?.at ?? null,
      rejected: 0,
      pending: pending.length,
      firstPendingAt: pending[0]?.at ?? null,
      penalty: 0,
      steps,
    };
  },
  compare: (a, b) => b.score - a.score || a.lastGainAt - b.lastGainAt,
  explanation: 'Ranked by the sum of the best score on each test case or group, then by the earlier last improvement.',
};

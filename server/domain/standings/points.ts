import * as format from '../../../common/format.ts';
import { roundedScore, shownPoints } from '../../../common/verdict.ts';
import type { Standing } from './grouped-score.ts';
import { groupedScore } from './grouped-score.ts';
import type { Sent, TestSetFacts } from './history.ts';
import { counts, inOrderSent, isUndecided } from './history.ts';
import type { Cell, Rule, ShownCell } from './rule.ts';
import { foldTries, requiredOf } from './tries.ts';

/** Keeps the best result on each test case. Returns whether any output scored. */
function keepBest(best: Map<number, Standing>, { outputs }: Sent, facts: TestSetFacts): boolean {
  const scoring = outputs.filter(
    (output) => counts(facts, output) && (output.value > 0 || output.verdict === 'accepted'),
  );
  for (const { testCaseId, value, finalValue, verdict } of scoring) {
    const before = best.get(testCaseId);
    best.set(testCaseId, {
      score: Math.max(finalValue ?? value, before?.score ?? 0),
      accepted: before?.accepted || verdict === 'accepted',
    });
  }
  return scoring.length > 0;
}

function pointsCell(submissions: Sent[], facts: TestSetFacts): Cell {
  // Nothing carries over between timed attempts, so the best attempt counts.
  const byAttempt = new Map<number | undefined, Map<number, Standing>>();
  const steps: Cell['steps'] = [];
  let standing: Cell['standing'] = new Map();
  const inOrder = inOrderSent(submissions);
  for (const sent of inOrder) {
    const best = byAttempt.get(sent.attempt?.id) ?? new Map<number, Standing>();
    byAttempt.set(sent.attempt?.id, best);
    if (!keepBest(best, sent, facts)) continue;
    // A test case added later does not pull down a group's minimum or average.
    const required = new Set(requiredOf(sent, facts));
    const secret = new Map([...facts.secret].filter(([id]) => required.has(id) || best.has(id)));
    const score = groupedScore(best, { secret, groups: facts.groups });
    const isGain = roundedScore(score) > roundedScore(steps.at(-1)?.score ?? 0);
    if (isGain || steps.length === 0) standing = best;
    if (isGain) steps.push({ at: sent.at, score });
  }
  // A score may still rise after every test case is accepted, so nothing pending is passed over.
  const pending = inOrder.filter(({ outputs }) => outputs.some(isUndecided));
  return {
    score: steps.at(-1)?.score ?? 0,
    steps,
    standing,
    solvedAt: foldTries(submissions, facts).find(({ kind }) => kind === 'solved')?.at ?? null,
    rejected: 0,
    pending: pending.length,
    firstPendingAt: pending[0]?.at ?? null,
    penalty: 0,
  };
}

function showCell({ score, solvedAt, pending }: Cell): ShownCell {
  if (pending) return { kind: 'pending', main: `? ${format.score(score)}`, small: `${pending} pending` };
  if (solvedAt !== null) return { kind: 'solved', main: `✓ ${format.score(score)}`, small: '' };
  return { kind: score ? 'partial' : 'tried', main: format.score(score), small: '' };
}

export const points: Rule = {
  cell: pointsCell,
  compare: (a, b) => b.score - a.score || a.lastGainAt - b.lastGainAt,
  adjusts: 'score',
  capsOutputs: true,
  scoresTestCases: true,
  totals: { Score: ({ score }) => format.score(score) },
  showCell,
  showOwnCell: ({ score, solvedAt }) => ({
    kind: solvedAt === null ? 'partial' : 'accepted',
    text: `You have ${format.points(score)}`,
  }),
  words: {
    choice: 'Points: best score per test case',
    goal: 'Your best output for each secret test case counts.',
    legend: '✓ every test case accepted',
    explanation:
      'Ranked by the sum of the best score on each test case or group, then by the earlier last improvement.',
    progress: 'Score',
  },
  exported: {
    totals: { score: ({ score }) => shownPoints(score) },
    cell: { score: (cell) => shownPoints(cell?.score ?? 0) },
  },
  feed: { type: 'score' },
};

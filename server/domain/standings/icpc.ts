import { POINT } from '../../../common/verdict.ts';
import * as said from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import { invalid, type Refusal } from '../../base/refusal.ts';
import type { ContestFields } from '../contests/contest-fields.ts';
import type { Cell, Rule, ShownCell } from './rule.ts';
import { foldTries, type Try } from './tries.ts';

export const PENALTY_MINUTES = 20;

/** Each time is rounded down before any are added. */
export const minuteOf = (ms: number): number => Math.floor(ms / 60_000);

/** `tries` are in order of time. Whatever follows the first solve changes nothing. */
export function icpcCell(tries: Try[], penaltyMinutes: number): Cell {
  const solve = tries.find(({ kind }) => kind === 'solved');
  const earlier = solve ? tries.slice(0, tries.indexOf(solve)) : tries;
  const rejected = earlier.filter(({ kind }) => kind === 'penalty').length;
  const pending = earlier.filter(({ kind }) => kind === 'pending');
  return {
    score: solve ? POINT : 0,
    steps: solve ? [{ at: solve.at, score: POINT }] : [],
    standing: null,
    solvedAt: solve?.at ?? null,
    rejected,
    pending: pending.length,
    firstPendingAt: pending[0]?.at ?? null,
    penalty: solve ? minuteOf(solve.at) + rejected * penaltyMinutes : 0,
  };
}

const triesInWords = (tries: number): Text => say('{tries, plural, one {# try} other {# tries}}', { tries });
export const pendingInWords = (pending: number): Text => say('{pending, number} pending', { pending });
export const penaltyColumn: Rule['totals'][number] = {
  heading: say('Penalty'),
  of: ({ penalty }) => said.number(penalty),
};

function showCell({ solvedAt, rejected, pending }: Cell, isFirstSolve: boolean): ShownCell {
  if (solvedAt !== null) {
    const main = `${isFirstSolve ? '★' : '✓'} ${minuteOf(solvedAt)}`;
    return { kind: isFirstSolve ? 'first' : 'solved', main, small: triesInWords(rejected + 1) };
  }
  if (pending) return { kind: 'pending', main: rejected ? `? ✗${rejected}` : '?', small: pendingInWords(pending) };
  if (rejected) return { kind: 'tried', main: '✗', small: triesInWords(rejected) };
  return { kind: 'started', main: '…', small: say('started') };
}

export function refuseWhatNeedsPoints({ tieBreak = 'last-gain', late }: ContestFields): Refusal | null {
  if (late?.length)
    return invalid('Only the points ranking gives a share for late work. Leave the policy empty.').at('late');
  return tieBreak === 'last-gain'
    ? null
    : invalid('Only the points ranking has a choice of how ties are broken.').at('tieBreak');
}

const refusal = (fields: ContestFields): Refusal | null =>
  fields.counts === 'chosen'
    ? invalid(
        'A problem is solved or not under this ranking, so there is nothing to choose. Use points or relative.',
      ).at('counts')
    : refuseWhatNeedsPoints(fields);

const icpcWith = (penaltyMinutes: number): Rule => ({
  tunedTo: (settings) => icpcWith(settings.penaltyMinutes),
  refusal,
  cell: (submissions, facts) => icpcCell(foldTries(submissions, facts), penaltyMinutes),
  compare: (a, b) => b.solved - a.solved || a.penalty - b.penalty || minuteOf(a.lastGainAt) - minuteOf(b.lastGainAt),
  pointsByTest: () => [],
  worthOf: () => null,
  warnings: ({ isOpenEnded }) =>
    isOpenEnded
      ? ['any valid output solves it, however poor its value. Choose the points or the relative ranking.']
      : [],
  adjusts: 'penalty',
  defaultCap: 50,
  combinesGroups: false,
  capsOutputs: false,
  scoresTestCases: false,
  totals: [{ heading: say('Solved'), of: ({ solved }) => `${solved}` }, penaltyColumn],
  showCell,
  showOwnCell({ solvedAt, rejected }) {
    if (solvedAt !== null) return { kind: 'accepted', text: say('Solved') };
    if (rejected)
      return {
        kind: 'wrong-answer',
        text: say('{rejected, plural, one {# wrong try} other {# wrong tries}}', { rejected }),
      };
    return { kind: '', text: say('Started') };
  },
  words: {
    choice: 'ICPC: solved, then penalty',
    goal: say('The problem is solved once every secret test case has an accepted output.'),
    legend: say('✓ solved, with its minute · ★ first to solve · ✗ wrong tries'),
    explanation: joined([
      say('Ranked by problems solved, then by less penalty, then by the earlier last solve.'),
      say('The penalty for a solved problem is the minute of the solve, plus {minutes} for each wrong try before it.', {
        minutes: penaltyMinutes,
      }),
      say('Wrong tries are counted on the test case that has the most, and the same output counts once.'),
      say('Samples and presentation errors are free. A timed attempt that fails or runs out is one wrong try.'),
    ]),
    progress: say('The leaders’ problems solved against time since the start'),
  },
  exported: {
    totals: { penalty: ({ penalty }) => penalty },
    cell: {
      minute: (cell) => (cell && cell.solvedAt !== null ? minuteOf(cell.solvedAt) : ''),
      wrong: (cell) => cell?.rejected ?? 0,
    },
  },
  feed: { type: 'pass-fail', penaltyMinutes },
});

export const icpc = icpcWith(PENALTY_MINUTES);

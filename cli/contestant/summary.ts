// What an upload has done for its sender: the total, the gain, the rank, and the test cases that changed.

import { number, value } from '../../common/format.ts';
import { beats } from '../../common/values.ts';
import { isValid, type Verdict } from '../../common/verdict.ts';
import { Declined } from '../errors.ts';
import { boardAround } from './board-around.ts';
import type { ChosenProblem, ProblemReply } from './chosen-problem.ts';
import { get } from './judge-api.ts';

const MAX_NAMED = 8;

export interface JudgedOutput {
  test: string;
  verdict: Verdict | null;
  value?: number | null;
  message: string;
}

export interface Rank {
  rank: number;
  total: number;
  frozen?: boolean | undefined;
}

/** Null where the scoreboard is closed, or has no row for this account. */
export async function ownRank({ login, contestPath }: ChosenProblem): Promise<Rank | null> {
  const board = await boardAround(login, contestPath, 1).catch((error: unknown) =>
    error instanceof Declined ? null : Promise.reject(error),
  );
  const rank = board?.rows[board.own ?? -1]?.rank;
  return board && rank ? { rank, total: board.total, frozen: board.frozen } : null;
}

/** Each output is set beside the one that counted before. The largest changes are named. */
function changesIn({ tests, objective }: ChosenProblem, outputs: JudgedOutput[]): string[] {
  if (!objective) return [];
  const before = new Map(tests.map((test) => [test.name, test.value ?? Number.NaN]));
  const pairs = outputs
    .map(({ test, value: now }) => ({ test, was: before.get(test) ?? Number.NaN, now: now ?? Number.NaN }))
    .filter(({ was }) => !Number.isNaN(was));
  const sizeOf = ({ was, now }: (typeof pairs)[number]): number =>
    Number.isNaN(now) ? Number.MAX_VALUE : Math.abs(now - was) / (Math.abs(was) || 1);
  const kinds = {
    Better: pairs.filter(({ was, now }) => beats(objective, now, was)),
    Worse: pairs.filter(({ was, now }) => beats(objective, was, now)),
  };
  return Object.entries(pairs.length > 0 ? kinds : {}).map(([kind, changed]) => {
    const named = changed
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .slice(0, MAX_NAMED)
      .map(({ test, was, now }) => `\n  ${test}: ${value(was)} → ${Number.isNaN(now) ? 'invalid' : value(now)}`);
    const rest = changed.length > MAX_NAMED ? `\n  and ${number(changed.length - MAX_NAMED)} more` : '';
    return `${kind}: ${number(changed.length)}${named.join('')}${rest}`;
  });
}

function rankInWords(before: Rank | null, { rank, total, frozen }: Rank): string {
  const move =
    before && before.rank !== rank ? `, ${rank < before.rank ? 'up' : 'down'} from ${number(before.rank)}` : '';
  return `Rank: ${number(rank)} of ${number(total)}${frozen ? ', on a board that hides the latest results' : move}`;
}

/** `problem` and `before` are as they were before the upload. A repeat has gained nothing. */
export async function summaryOf(
  problem: ChosenProblem,
  before: Rank | null,
  { outputs, total, isRepeat }: { outputs: JudgedOutput[]; total: number | null; isRepeat: boolean },
): Promise<string> {
  const { objective } = problem;
  const good = outputs.filter(({ verdict }) => (objective ? isValid(verdict) : verdict === 'accepted')).length;
  const tally = `${number(good)} of ${number(outputs.length)} ${objective ? 'valid' : 'accepted'}`;
  const { gain } = await get<ProblemReply>(problem.login, problem.path);
  const rank = await ownRank(problem);
  return [
    ...changesIn(problem, outputs),
    `Total: ${objective && total !== null ? `${value(total)} (${tally})` : tally}`,
    typeof gain === 'number' &&
      (isRepeat
        ? 'Gain: none, as you had sent these before'
        : `Gain: ${gain < 0 ? '−' : '+'}${number(Math.abs(gain))} points`),
    rank && rankInWords(before, rank),
  ]
    .filter(Boolean)
    .join('\n');
}

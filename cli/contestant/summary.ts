// What an upload has done for its sender: the total, the gain, the rank, and the test cases that changed.

import { count, number, value } from '../../common/format.ts';
import { beats, type Objective } from '../../common/values.ts';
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
  isTied: boolean;
  frozen?: boolean | undefined;
}

/** Null where the scoreboard is closed, or has no row for this account. */
export async function ownRank({ login, contestPath }: ChosenProblem): Promise<Rank | null> {
  const board = await boardAround(login, contestPath, 3).catch((error: unknown) =>
    error instanceof Declined ? null : Promise.reject(error),
  );
  const rank = board?.rows[board.own ?? -1]?.rank;
  if (!board || !rank) return null;
  const isTied = board.rows.filter((row) => row.rank === rank).length > 1;
  return { rank, total: board.total, isTied, frozen: board.frozen };
}

/** A test case's value that counted before, and the upload's own. `now` is NaN where `lack` says why there is none. */
interface Pair {
  test: string;
  was: number;
  now: number;
  lack: 'invalid' | 'missing';
}

/** The secret test cases that an upload drops by lacking them. */
function missingFrom({ tests, countsAsWhole }: ChosenProblem, outputs: JudgedOutput[]): string[] {
  const sent = new Set(outputs.map(({ test }) => test));
  return countsAsWhole ? tests.flatMap(({ name, kind }) => (kind === 'secret' && !sent.has(name) ? name : [])) : [];
}

function pairsOf({ tests }: ChosenProblem, outputs: JudgedOutput[], missing: string[]): Pair[] {
  const before = new Map(tests.map((test) => [test.name, test.value ?? Number.NaN]));
  const pair = (test: string, now: number | null | undefined, lack: Pair['lack']): Pair => ({
    test,
    was: before.get(test) ?? Number.NaN,
    now: now ?? Number.NaN,
    lack,
  });
  return [
    ...outputs.map((output) => pair(output.test, output.value, 'invalid')),
    ...missing.map((test) => pair(test, null, 'missing')),
  ].filter(({ was }) => !Number.isNaN(was));
}

/** The largest changes are named. */
function changesIn(objective: Objective, pairs: Pair[]): string[] {
  const sizeOf = ({ was, now }: Pair): number =>
    Number.isNaN(now) ? Number.MAX_VALUE : Math.abs(now - was) / (Math.abs(was) || 1);
  const kinds = {
    Better: pairs.filter(({ was, now }) => beats(objective, now, was)),
    Worse: pairs.filter(({ was, now }) => beats(objective, was, now)),
  };
  return Object.entries(pairs.length > 0 ? kinds : {}).map(([kind, changed]) => {
    const named = changed
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .slice(0, MAX_NAMED)
      .map(({ test, was, now, lack }) => `\n  ${test}: ${value(was)} → ${Number.isNaN(now) ? lack : value(now)}`);
    const rest = changed.length > MAX_NAMED ? `\n  and ${number(changed.length - MAX_NAMED)} more` : '';
    return `${kind}: ${number(changed.length)}${named.join('')}${rest}`;
  });
}

/** Two totals compare only over the same test cases. */
function totalsCompared(pairs: Pair[]): string | null {
  const shared = pairs.filter(({ now }) => !Number.isNaN(now));
  if (shared.length === 0) return null;
  const sumOf = (side: 'was' | 'now'): string => value(shared.reduce((sum, pair) => sum + pair[side], 0));
  return `On the ${count(shared.length, 'test case')} valid before and now: ${sumOf('was')} → ${sumOf('now')}`;
}

function rankInWords(before: Rank | null, { rank, total, isTied, frozen }: Rank): string {
  if (frozen) return 'Rank: not known, as the scoreboard hides the latest results';
  const move =
    before && before.rank !== rank ? `, ${rank < before.rank ? 'up' : 'down'} from ${number(before.rank)}` : '';
  return `Rank: ${isTied ? 'tied at ' : ''}${number(rank)} of ${number(total)}${move}`;
}

interface Upload {
  /** For the secret test cases only. */
  outputs: JudgedOutput[];
  total: number | null;
  gain: number | undefined;
  isRepeat: boolean;
}

/** `problem` and `before` are as they were before the upload. A repeat has gained nothing. */
export async function summaryOf(
  problem: ChosenProblem,
  before: Rank | null,
  { outputs, total, gain, isRepeat }: Upload,
): Promise<string> {
  const { objective } = problem;
  const missing = missingFrom(problem, outputs);
  const pairs = pairsOf(problem, outputs, missing);
  const good = outputs.filter(({ verdict }) => (objective ? isValid(verdict) : verdict === 'accepted')).length;
  const lacking = missing.length > 0 ? `, ${number(missing.length)} missing` : '';
  const tally = `${number(good)} of ${number(outputs.length + missing.length)} ${objective ? 'valid' : 'accepted'}${lacking}`;
  const { score } = await get<ProblemReply>(problem.login, problem.path);
  const rank = await ownRank(problem);
  return [
    ...(objective ? [...changesIn(objective, pairs), totalsCompared(pairs)] : []),
    `Total: ${objective && total !== null ? `${value(total)} (${tally})` : tally}`,
    gain !== undefined &&
      (isRepeat
        ? 'Gain: none, as you had sent these before'
        : `Gain: ${gain < 0 ? '−' : '+'}${number(Math.abs(gain))} points`),
    typeof score === 'number' && `Your score on this problem: ${number(score)}`,
    rank && rankInWords(before, rank),
  ]
    .filter(Boolean)
    .join('\n');
}

import { isDeepStrictEqual } from 'node:util';
import * as format from '../../../common/format.ts';
import { earnedScore, scoreDecimals } from '../../../common/words/quantities.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { type Contestant, contestantIds, findContestant } from '../contests/contestants.ts';
import { Board, type Row } from './board.ts';
import { type Rule, totalOf } from './rule.ts';
import { isRankedUnder, type Standings } from './standings.ts';

/** Where a contestant stands. One who is hidden has marks, and no rank. */
export interface Place {
  rank: number | null;
  solved: number;
  penalty: number;
  score: number;
  value?: number | undefined;
}

export interface Move {
  contestant: Contestant;
  now: Place;
  otherwise: Place;
}

/** Another way in which a contest could be ranked. */
export interface OtherRanking {
  rule: Rule;
  problems: number;
  /** A contestant who would become hidden, or stop being hidden. */
  changed?: Contestant | undefined;
  /** `now` are the contestant's present cells, before the step across the field. */
  cellsOf(contestant: Contestant, now: Row['cells']): Row['cells'];
}

function placeOn(board: Board, { username }: Contestant, ownCells: Row['cells']): Place {
  const row = board.rowOf(username);
  const cells = row?.cells ?? board.laidOver(ownCells);
  const { solved, penalty, score, value } = row ?? totalOf(cells);
  // Under the value rule, a score only counts the valid outputs.
  const marks = board.rule.byValue ? { score: 0, value } : { score };
  return { rank: row ? board.rankOf(row) : null, solved, penalty, ...marks };
}

/** Everybody whose rank or total would be another, as staff see them, in the other ranking's order. */
export async function compareStandings(app: App, standings: Standings, other: OtherRanking): Promise<Move[]> {
  // Both boards are copies, since the live one moves on while this is worked out.
  const boards = {
    now: new Board(standings.board.rule, standings.problems.length),
    otherwise: new Board(other.rule, other.problems),
  };
  const all: { contestant: Contestant; now: Row['cells']; otherwise: Row['cells'] }[] = [];
  await inSlices(contestantIds(app, standings.contest.id), (id) => {
    const contestant = findContestant(app, id);
    if (!contestant) return;
    const now = standings.ownCellsOf(contestant);
    const cells = { now, otherwise: other.cellsOf(contestant, now) };
    if (isRankedUnder(boards.now.rule, contestant)) boards.now.set(contestant, now);
    if (isRankedUnder(other.rule, id === other.changed?.id ? other.changed : contestant))
      boards.otherwise.set(contestant, cells.otherwise);
    all.push({ contestant, ...cells });
  });
  const moves: Move[] = [];
  await inSlices(all, ({ contestant, ...cells }) => {
    const now = placeOn(boards.now, contestant, cells.now);
    const otherwise = placeOn(boards.otherwise, contestant, cells.otherwise);
    if (!isDeepStrictEqual(now, otherwise)) moves.push({ contestant, now, otherwise });
  });
  const order = ({ otherwise }: Move): number => otherwise.rank ?? Number.MAX_SAFE_INTEGER;
  return moves.sort((a, b) => order(a) - order(b));
}

export const haveSameMarks = (a: Omit<Place, 'rank'>, b: Omit<Place, 'rank'>): boolean =>
  a.score === b.score && a.value === b.value && a.solved === b.solved && a.penalty === b.penalty;

/** Describes a move for staff, such as "Ada: score 60 → 0, rank 1 → 3". */
export function moveInWords(name: string, before: Place, after: Place): string {
  const decimals = scoreDecimals([before.score, after.score]);
  const shown = ({ rank, solved, penalty, score, value }: Place): Record<string, string> => ({
    score: `${earnedScore(score, decimals)}`,
    value: value === undefined ? 'none' : format.value(value),
    solved: `${solved}`,
    penalty: `${penalty}`,
    rank: `${rank ?? 'none'}`,
  });
  const was = shown(before);
  const is = shown(after);
  const parts = Object.keys(was).flatMap((part) =>
    was[part] === is[part] ? [] : `${part} ${was[part]} → ${is[part]}`,
  );
  return `${name}: ${parts.join(', ')}`;
}

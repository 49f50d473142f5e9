import { appendTo } from '../../../common/maps.ts';
import { type Award, awardsOf } from '../../domain/exports/awards.ts';
import type { Board } from '../../domain/standings/board.ts';
import type { BoardState } from '../../domain/standings/board-state.ts';
import type { Ranking } from '../../domain/standings/standings.ts';

export type ShownAward = Pick<Award, 'kind' | 'title' | 'citation'>;

/** Finding the winners reads every row, so the pages of all groups share the result. */
const cache = new WeakMap<Board, { version: number; awards: Map<number, ShownAward[]> }>();

/**
 * Each contestant's awards, by id. There are none until the reader's own board is final, so an award never gives away
 * a hidden result. A group's page shows the awards of the whole contest.
 */
export function shownAwards(standings: Ranking, state: BoardState): ReadonlyMap<number, ShownAward[]> {
  const awards = new Map<number, ShownAward[]>();
  if (state !== 'final') return awards;
  const { version } = standings;
  const board = standings.board.full;
  const cached = cache.get(board);
  if (cached?.version === version) return cached.awards;
  for (const { rows, ...award } of awardsOf({ ...standings, board }))
    for (const { id } of rows) appendTo(awards, id, award);
  cache.set(board, { version, awards });
  return awards;
}

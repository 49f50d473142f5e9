import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { Board, type Row } from '../standings/board.ts';
import { standingsOf } from '../standings/kept-standings.ts';
import type { Cell } from '../standings/rule.ts';

export interface RankMove {
  contest: string;
  username: string;
  name: string;
  before: { rank: number; solved: number; penalty: number; score: number };
  after: RankMove['before'];
}

/** Everybody whose rank or total would change. `cellOf` gives a contestant's new cell, or undefined if it stays. */
export async function rankMoves(
  app: App,
  contestId: number,
  problemId: number,
  cellOf: (contestantId: number) => Cell | null | undefined,
): Promise<RankMove[]> {
  const { board, contest, problems } = await standingsOf(app, contestId, 'staff');
  const column = problems.findIndex(({ id }) => id === problemId);
  // Both boards are copies, since the live one moves on while this is worked out.
  const [now, then] = [new Board(board.rule, problems.length), new Board(board.rule, problems.length)];
  await inSlices([...board.rows], (row) => {
    const cell = cellOf(row.id);
    now.set(row, row.ownCells);
    then.set(row, cell === undefined ? row.ownCells : row.ownCells.with(column, cell));
  });
  const moves: RankMove[] = [];
  await inSlices(then.rows, ({ username, name }) => {
    const [before, after] = [placeOf(now, username), placeOf(then, username)];
    if (JSON.stringify(before) !== JSON.stringify(after))
      moves.push({ contest: contest.slug, username, name, before, after });
  });
  return moves;
}

function placeOf(board: Board, username: string): RankMove['before'] {
  const row = board.rowOf(username) as Row;
  return { rank: board.rankOf(row), solved: row.solved, penalty: row.penalty, score: row.score };
}

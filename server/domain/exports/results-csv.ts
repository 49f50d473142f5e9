import { csvLines } from '../../base/spreadsheet.ts';
import type { BoardState } from '../standings/board-state.ts';
import type { Cell } from '../standings/rule.ts';
import type { Ranking } from '../standings/standings.ts';

export const resultsCsv = (standings: Ranking, state: BoardState): Promise<Iterable<string>> =>
  csvLines(rowsOf(standings, state));

function* rowsOf({ board, ...standings }: Ranking, state: BoardState): Iterable<(string | number)[]> {
  const problems = state === 'scheduled' ? [] : standings.problems;
  const { totals, cell } = board.rule.exported;
  const perProblem = { ...cell, pending: (one: Cell | null): number => one?.pending ?? 0 };
  yield [
    ...['rank', 'username', 'name', 'affiliation', 'solved', ...Object.keys(totals)],
    ...problems.flatMap(({ label }) => Object.keys(perProblem).map((column) => `${label} ${column}`)),
  ];
  for (const row of board.rows) {
    yield [
      ...[board.rankOf(row), row.username, row.name, row.affiliation, row.solved],
      ...Object.values(totals).map((column) => column(row)),
      ...row.cells.slice(0, problems.length).flatMap((one) => Object.values(perProblem).map((column) => column(one))),
    ];
  }
}

import { countWhile } from '../../../common/count-while.ts';
import { byName, type Row } from '../standings/board.ts';
import { minuteOf } from '../standings/icpc.ts';
import type { Cell } from '../standings/rule.ts';
import type { Ranking } from '../standings/standings.ts';
import { fedPoints, isScored, relative, teamId } from './feed-events.ts';
import { inWholeMinutes } from './whole-minutes.ts';

/** A row as the Contest API's scoreboard has it. Times are in whole minutes, as they rank. */
function scoreboardRow({ contest, problems, board }: Ranking, row: Row, rank: number, hasStarted: boolean): object {
  const inMinutes = (at: number): string => relative(60_000 * minuteOf(at));
  const pointsFor = (score: number): number => (board.rule.byValue ? 0 : fedPoints(score));
  const time = row.score > 0 ? inMinutes(row.lastGainAt) : null;
  const describe = (cell: Cell | null): object => {
    const gainedAt = cell && cell.score > 0 ? (cell.steps.at(-1)?.at ?? 0) : null;
    return {
      num_judged: (cell?.rejected ?? 0) + (cell?.steps.length ?? 0),
      num_pending: cell?.pending ?? 0,
      ...(isScored(contest) ? { score: pointsFor(cell?.score ?? 0) } : { solved: gainedAt !== null }),
      ...(gainedAt !== null && { time: inMinutes(gainedAt) }),
    };
  };
  return {
    rank,
    team_id: teamId(row),
    score: isScored(contest)
      ? { score: pointsFor(row.score), time }
      : { num_solved: row.solved, total_time: relative(60_000 * row.penalty), time },
    problems: (hasStarted ? problems : []).map(({ slug }, index) => ({
      problem_id: slug,
      ...describe(row.cells[index] ?? null),
    })),
  };
}

/** The rows by rank, and then by name. */
export function* scoreboardRows(ranking: Ranking, hasStarted: boolean): Iterable<object> {
  const { rows, rule } = ranking.board;
  const compare = inWholeMinutes(rule);
  for (let from = 0, to = 0; from < rows.length; from = to) {
    const first = rows[from] as Row;
    to = countWhile(rows.length, (place) => compare(rows[place] as Row, first) <= 0);
    const tied = rows.slice(from, to);
    // Rows that the board also ties are already in order of name, and may be very many.
    if (rule.compare(first, tied.at(-1) as Row) !== 0) tied.sort(byName);
    for (const row of tied) yield scoreboardRow(ranking, row, from + 1, hasStarted);
  }
}

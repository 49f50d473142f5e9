import type { Row } from '../standings/board.ts';
import { minuteOf } from '../standings/icpc.ts';
import type { Cell } from '../standings/rule.ts';
import type { Ranking } from '../standings/standings.ts';
import { fedPoints, isScored, relative, teamId } from './feed-events.ts';

/** A row as the Contest API's scoreboard has it. Times are in whole minutes, as they rank. */
export function scoreboardRow({ board, contest, problems }: Ranking, row: Row, hasStarted: boolean): object {
  const inMinutes = (at: number): string => relative(60_000 * minuteOf(at));
  const time = row.score > 0 ? inMinutes(row.lastGainAt) : null;
  const describe = (cell: Cell | null): object => {
    const gainedAt = cell && cell.score > 0 ? (cell.steps.at(-1)?.at ?? 0) : null;
    return {
      num_judged: (cell?.rejected ?? 0) + (cell?.steps.length ?? 0),
      num_pending: cell?.pending ?? 0,
      ...(isScored(contest) ? { score: fedPoints(cell?.score ?? 0) } : { solved: gainedAt !== null }),
      ...(gainedAt !== null && { time: inMinutes(gainedAt) }),
    };
  };
  return {
    rank: board.rankOf(row),
    team_id: teamId(row),
    score: isScored(contest)
      ? { score: fedPoints(row.score), time }
      : { num_solved: row.solved, total_time: relative(60_000 * row.penalty), time },
    problems: (hasStarted ? problems : []).map(({ slug }, index) => ({
      problem_id: slug,
      ...describe(row.cells[index] ?? null),
    })),
  };
}

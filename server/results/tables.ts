import { POINT } from '../../worker/verdict.ts';
import { calledContest } from '../contests/contests.ts';
import { requireOver } from '../contests/open-results.ts';
import type { AnyCall } from '../http/route.ts';
import { sendCsv } from '../http/spreadsheet.ts';
import { inSlices } from '../in-slices.ts';
import { describeRow } from '../standings/api.ts';
import { boardState } from '../standings/board-view.ts';
import { minuteOf } from '../standings/icpc.ts';
import { standingsOf } from '../standings/kept-standings.ts';
import { type Cell, scoreOf } from '../standings/rule.ts';
import type { Standings } from '../standings/standings.ts';

/** Until the thaw, only an admin's export holds the frozen results. */
function standingsToExport(call: AnyCall): Promise<Standings> {
  const { judge, user } = call;
  const contest = calledContest(call);
  if (contest.endAt !== null) requireOver(judge, contest);
  return standingsOf(judge, contest.id, user?.role === 'admin' ? 'full' : 'public');
}

export async function sendResultsCsv(call: AnyCall): Promise<void> {
  const { board, problems, contest } = await standingsToExport(call);
  const isIcpc = contest.rule === 'icpc';
  const cellColumns = (cell: Cell | null): (string | number)[] => {
    const solvedAt = cell?.solvedAt ?? null;
    const result = isIcpc
      ? [solvedAt === null ? '' : minuteOf(solvedAt), cell?.rejected ?? 0]
      : [scoreOf(cell) / POINT];
    return [...result, cell?.pending ?? 0];
  };
  const perProblem = isIcpc ? ['minute', 'wrong', 'pending'] : ['score', 'pending'];
  const rows: (string | number)[][] = [
    [
      'rank',
      'username',
      'name',
      'affiliation',
      'solved',
      isIcpc ? 'penalty' : 'score',
      ...problems.flatMap(({ label }) => perProblem.map((column) => `${label} ${column}`)),
    ],
  ];
  await inSlices([...board.rows], (row) => {
    const total = isIcpc ? row.penalty : row.score / POINT;
    rows.push([
      board.rankOf(row),
      row.username,
      row.name,
      row.affiliation,
      row.solved,
      total,
      ...row.cells.flatMap(cellColumns),
    ]);
  });
  await sendCsv(call, `${contest.slug}-results.csv`, rows);
}

export async function sendResultsJson(call: AnyCall): Promise<void> {
  const standings = await standingsToExport(call);
  const { slug, name, rule } = standings.contest;
  const rows: object[] = [];
  await inSlices([...standings.board.rows], (row) => rows.push(describeRow(standings, row, true)));
  const state = boardState(call.judge, standings.contest, standings.sight);
  call.response
    .attachment(`${slug}-results.json`)
    .json({ contest: { slug, name, rule, state }, total: rows.length, rows });
}

import { z } from 'zod';
import { shownPoints } from '../../../common/verdict.ts';
import { blankOr, parse } from '../../base/fields.ts';
import { inSlices } from '../../base/in-slices.ts';
import { csvOf } from '../../base/spreadsheet.ts';
import type { AnyCall } from '../../web/http/route.ts';
import { describeRow } from '../../web/scoreboard/api.ts';
import { type BoardState, boardState } from '../../web/scoreboard/board-view.ts';
import { calledContest } from '../contests/contests.ts';
import { requireOver } from '../contests/open-results.ts';
import { minuteOf } from '../standings/icpc.ts';
import { standingsOf } from '../standings/kept-standings.ts';
import { type Cell, scoreOf } from '../standings/rule.ts';
import type { Standings } from '../standings/standings.ts';

export const exportQuery = z.object({ sight: blankOr(z.enum(['public', 'full'], 'Use public or full.')) });

/** Until the thaw, only an admin's export holds the frozen results, and not if they ask for the public one. */
function standingsToExport(call: AnyCall): Promise<Standings> {
  const { app, user, request } = call;
  const { sight = 'full' } = parse(exportQuery, request.query);
  const contest = calledContest(call);
  if (contest.endAt !== null) requireOver(app, contest);
  return standingsOf(app, contest.id, user?.role === 'admin' ? sight : 'public');
}

async function encodeCsv({ board, contest, ...standings }: Standings, state: BoardState): Promise<Buffer> {
  const problems = state === 'scheduled' ? [] : standings.problems;
  const isIcpc = contest.rule === 'icpc';
  const cellColumns = (cell: Cell | null): (string | number)[] => {
    const solvedAt = cell?.solvedAt ?? null;
    const result = isIcpc
      ? [solvedAt === null ? '' : minuteOf(solvedAt), cell?.rejected ?? 0]
      : [shownPoints(scoreOf(cell))];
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
    const total = isIcpc ? row.penalty : shownPoints(row.score);
    rows.push([
      board.rankOf(row),
      row.username,
      row.name,
      row.affiliation,
      row.solved,
      total,
      ...row.cells.slice(0, problems.length).flatMap(cellColumns),
    ]);
  });
  return csvOf(rows);
}

async function encodeJson(standings: Standings, state: BoardState): Promise<Buffer> {
  const { slug, name, rule } = standings.contest;
  const rows = [...standings.board.rows];
  const parts = [
    Buffer.from(`{"contest":${JSON.stringify({ slug, name, rule, state })},"total":${rows.length},"rows":[`),
  ];
  await inSlices(rows.entries(), ([index, row]) =>
    parts.push(
      Buffer.from((index > 0 ? ',' : '') + JSON.stringify(describeRow(standings, row, state !== 'scheduled'))),
    ),
  );
  return Buffer.concat([...parts, Buffer.from(']}')]);
}

/** Everybody downloads the results at once, so each file is made once for as long as the standings stay the same. */
function sendingResults(extension: string, encode: typeof encodeJson): (call: AnyCall) => Promise<void> {
  const files = new WeakMap<Standings, { version: string; bytes: Promise<Buffer> }>();
  return async (call) => {
    const standings = await standingsToExport(call);
    const state = boardState(call.app, standings.contest, standings.audience);
    const version = `${standings.version} ${state}`;
    let file = files.get(standings);
    if (file?.version !== version) file = { version, bytes: encode(standings, state) };
    files.set(standings, file);
    const bytes = await file.bytes;
    call.response.attachment(`${standings.contest.slug}-results.${extension}`).send(bytes);
  };
}

export const sendResultsCsv = sendingResults('csv', encodeCsv);
export const sendResultsJson = sendingResults('json', encodeJson);

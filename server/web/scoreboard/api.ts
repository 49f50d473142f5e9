import { z } from 'zod';
import { shownPoints } from '../../../common/verdict.ts';
import { blankOr, parse, wholeNumber } from '../../base/fields.ts';
import { calledContest } from '../../domain/contests/contests.ts';
import type { Row } from '../../domain/standings/board.ts';
import { minuteOf } from '../../domain/standings/icpc.ts';
import { standingsOf } from '../../domain/standings/kept-standings.ts';
import { scoreOf } from '../../domain/standings/rule.ts';
import type { Standings } from '../../domain/standings/standings.ts';
import type { Route } from '../http/route.ts';

const MOST_ROWS = 1000;

export const range = z.object({ offset: blankOr(wholeNumber(0, 1e9)), limit: blankOr(wholeNumber(0, 1e9)) });

/** Which problems a contest has is secret until its start. */
export function describeRow({ board, problems }: Standings, row: Row, started: boolean): object {
  const { username, name, affiliation, solved, penalty, score, cells } = row;
  return {
    rank: board.rankOf(row),
    username,
    name,
    affiliation,
    solved,
    penalty,
    score: shownPoints(score),
    problems: (started ? problems : []).map(({ slug, label }, index) => {
      const cell = cells[index] ?? null;
      const solvedAt = cell?.solvedAt ?? null;
      return {
        problem: slug,
        label,
        solved: solvedAt !== null,
        minute: solvedAt === null ? null : minuteOf(solvedAt),
        rejected: cell?.rejected ?? 0,
        pending: cell?.pending ?? 0,
        score: shownPoints(scoreOf(cell)),
        first: board.isFirstSolve(row, index),
      };
    }),
  };
}

export const standingsApi: Route[] = [
  {
    method: 'get',
    path: '/contests/:contest/scoreboard',
    access: 'anyone',
    async handle(call) {
      const { app, request, response, user } = call;
      const { offset = 0, limit = 100 } = parse(range, request.query);
      const { id, startAt } = calledContest(call);
      const standings = await standingsOf(app, id, user?.role === 'admin' ? 'full' : 'public');
      const { rows } = standings.board;
      const shown = rows.slice(offset, offset + Math.min(limit, MOST_ROWS));
      response.json({
        total: rows.length,
        rows: shown.map((row) => describeRow(standings, row, app.clock() >= startAt)),
      });
    },
  },
];

import { queryWith } from '../../../common/format.ts';
import { calledContest } from '../../domain/contests/contests.ts';
import type { Sight } from '../../domain/standings/freeze.ts';
import { standingsToShow } from '../../domain/standings/kept-standings.ts';
import { contestFrame } from '../contests/contest-frame.ts';
import { PAGE_SIZE, pageNumber, queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { filterFields, tableRows } from './board-html.ts';
import { type BoardQuery, boardView, showRow } from './board-view.ts';

export function boardQuery({ request }: AnyCall): BoardQuery {
  return {
    page: pageNumber(request),
    search: queryText(request, 'search'),
    affiliation: queryText(request, 'affiliation'),
  };
}

/** An admin's page shows the public board unless asked otherwise, since it may be on a projector. */
export function wantedSight({ request, user }: AnyCall): Sight {
  return user?.role === 'admin' && queryText(request, 'sight') === 'full' ? 'full' : 'public';
}

async function showScoreboard(call: AnyCall): Promise<void> {
  const { judge, user } = call;
  const frame = contestFrame(call, calledContest(call));
  const standings = await standingsToShow(judge, frame.contest.id, wantedSight(call));
  const wanted = boardQuery(call);
  const view = boardView(judge, standings, wanted);
  const ownRow = user && standings.board.rowOf(user.username);
  render(call, 'public/scoreboard', {
    title: `Scoreboard · ${frame.contest.name}`,
    ...frame,
    scripts: ['scoreboard'],
    live: frame.live + queryWith({ ...wanted, sight: wantedSight(call) }, { board: 1 }),
    sight: wantedSight(call),
    filters: filterFields(standings, wanted),
    view,
    wanted,
    problems: view.state === 'scheduled' ? [] : standings.problems,
    rows: tableRows(view, ownRow ? showRow(standings, ownRow, view.state) : null),
    paging: { page: wanted.page, more: view.matching > wanted.page * PAGE_SIZE },
    explanation: standings.board.rule.explanation,
  });
}

export const standingsPages: Route[] = [
  { method: 'get', path: '/contests/:contest/scoreboard', access: 'anyone', handle: showScoreboard },
];

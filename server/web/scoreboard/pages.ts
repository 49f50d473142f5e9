import { queryWith } from '../../../common/format.ts';
import { calledContest } from '../../domain/contests/contests.ts';
import type { Audience } from '../../domain/standings/freeze.ts';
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
export function wantedAudience({ request, user }: AnyCall): Audience {
  return user?.role === 'admin' && queryText(request, 'sight') === 'full' ? 'full' : 'public';
}

async function showScoreboard(call: AnyCall): Promise<void> {
  const { app, user } = call;
  const frame = contestFrame(call, calledContest(call));
  const standings = await standingsToShow(app, frame.contest.id, wantedAudience(call));
  const wanted = boardQuery(call);
  const view = boardView(app, standings, wanted);
  const ownRow = user && standings.board.rowOf(user.username);
  render(call, 'public/scoreboard', {
    title: `Scoreboard · ${frame.contest.name}`,
    ...frame,
    scripts: ['scoreboard'],
    live: frame.live + queryWith({ ...wanted, sight: wantedAudience(call) }, { board: 1 }),
    sight: wantedAudience(call),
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

import { queryWith } from '../../../common/format.ts';
import { joined, say } from '../../../common/words/say.ts';
import { notFound } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { hasOpened } from '../../domain/contests/window.ts';
import { boardBarrier, requireBoard, requireBoardForRoom } from '../../domain/standings/board-access.ts';
import { boardState } from '../../domain/standings/board-state.ts';
import { hasFinalRanking } from '../../domain/standings/mask.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import { lockOn } from '../../domain/submissions/stages.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { languageOf } from '../http/languages.ts';
import { namedContest } from '../http/named.ts';
import { PAGE_SIZE, queryText } from '../http/paging.ts';
import { sendPublicPage, shareWithVisitors } from '../http/public-replies.ts';
import { draw, render, sendPage } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { filterFields, tableOf } from './board-html.ts';
import { boardQuery, wantedAudience } from './board-query.ts';
import { boardView, editionOf, showRow } from './board-view.ts';
import { tableByTest } from './by-test.ts';

async function showScoreboard(call: AnyCall): Promise<void> {
  const { app, user } = call;
  const frame = contestFrame(call, namedContest(call));
  const barrier = boardBarrier(app, frame.contest, user);
  if (barrier) {
    call.response.status(barrier.status);
    return render(call, 'public/closed-board', {
      title: joined([say('Scoreboard'), frame.contest.name], ' · '),
      frame,
      why: barrier.words,
    });
  }
  const whole = await standingsOf(app, frame.contest.id, wantedAudience(call), 'recent');
  const wanted = boardQuery(call);
  const standings = whole.within(wanted.group);
  const language = languageOf(call.request);
  const view = boardView(app, standings, wanted, language);
  const ownRow = frame.contestant && standings.rowOf(frame.contestant);
  const sight = wantedAudience(call) === 'staff' ? 'full' : 'public';
  const page = (): Buffer =>
    draw(call, 'public/scoreboard', {
      title: joined([say('Scoreboard'), frame.contest.name], ' · '),
      scripts: ['scoreboard'],
      frame: { ...frame, live: frame.live + queryWith({ ...wanted, sight }, { board: 1 }) },
      contest: frame.contest,
      sight,
      mayUnfreeze: may(user, 'see-hidden-results', frame.contest),
      hasFinalRanking:
        frame.phase === 'over' &&
        view.state !== 'withheld' &&
        view.state !== 'frozen' &&
        hasFinalRanking(frame.contest),
      mayDiffer:
        standings.audience === 'public' &&
        (view.state !== 'running' || frame.contest.aliases || hasFinalRanking(frame.contest)),
      filters: filterFields(editionOf(app, whole), wanted, language),
      view,
      wanted,
      table: tableOf(standings, view, language, ownRow ? showRow(standings, ownRow, view.state, language) : null),
      paging: { page: wanted.page, more: view.matching > wanted.page * PAGE_SIZE },
      rule: standings.board.rule,
    });
  if (shareWithVisitors(call)) sendPublicPage(call, view, page);
  else sendPage(call, page());
}

/** Always the public board, and nobody's own row. */
async function showProjector(call: AnyCall): Promise<void> {
  const { app } = call;
  const frame = contestFrame(call, namedContest(call));
  const wanted = boardQuery(call);
  requireBoardForRoom(app, frame.contest, call.user);
  const standings = (await standingsOf(app, frame.contest.id, 'public', 'recent')).within(wanted.group);
  const language = languageOf(call.request);
  const view = boardView(app, standings, wanted, language);
  render(call, 'public/projector', {
    title: joined([say('Scoreboard'), frame.contest.name], ' · '),
    scripts: ['scoreboard', 'projector'],
    frame: { ...frame, live: frame.live + queryWith({ ...wanted }, { board: 1 }) },
    contest: frame.contest,
    view,
    wanted,
    nextPage: view.matching > wanted.page * PAGE_SIZE ? wanted.page + 1 : 1,
    table: tableOf(standings, view, language, null),
  });
}

const BY_TEST_REFRESH_MS = 10_000;

async function showByTest(call: AnyCall): Promise<void> {
  const { app, request } = call;
  const frame = contestFrame(call, namedContest(call));
  requireBoard(app, frame.contest, call.user);
  const standings = await standingsOf(app, frame.contest.id, wantedAudience(call), 'recent');
  const column = standings.problems.findIndex(({ slug }) => slug === call.param('problem'));
  const problem = standings.problems[column];
  const isOpen =
    may(call.user, 'see-hidden-results', frame.contest) ||
    (problem &&
      hasOpened(frame.contest, problem, app.clock()) &&
      !lockOn(app, frame.contest, call.user, frame.contestant, problem));
  if (!problem || !isOpen || !standings.board.rule.scoresTestCases) notFound('scoreboard');
  shareWithVisitors(call);
  render(call, 'public/by-test', {
    title: joined([say('{label} by test case', { label: problem.label }), frame.contest.name], ' · '),
    frame,
    contest: frame.contest,
    problem,
    isFrozen: boardState(app, frame.contest, standings.audience) === 'frozen',
    changesAt: app.clock() + BY_TEST_REFRESH_MS,
    ...tableByTest(request, standings.within(queryText(request, 'group')), column, frame.contestant),
  });
}

export const scoreboardPages: Route[] = [
  { method: 'get', path: '/contests/:contest/scoreboard', access: 'anyone', handle: showScoreboard },
  { method: 'get', path: '/contests/:contest/projector', access: 'anyone', handle: showProjector },
  { method: 'get', path: '/contests/:contest/scoreboard/:problem', access: 'anyone', handle: showByTest },
];

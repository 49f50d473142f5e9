import { notFound } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { hasOpened } from '../../domain/contests/window.ts';
import { boardBarrier, requireBoard, requireBoardForRoom } from '../../domain/standings/board-access.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import { lockOn } from '../../domain/submissions/stages.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { languageOf } from '../http/languages.ts';
import { namedContest } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import { sendPublicPage, shareWithVisitors } from '../http/public-replies.ts';
import { draw, render, sendPage } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { filterFields } from './board-html.ts';
import { boardQuery, wantedAudience } from './board-query.ts';
import { boardView } from './board-view.ts';
import { byTestView } from './by-test-view.ts';
import { projectorView, scoreboardTitle, scoreboardView } from './scoreboard-view.ts';

async function showScoreboard(call: AnyCall): Promise<void> {
  const { app, user } = call;
  const frame = contestFrame(call, namedContest(call));
  const barrier = boardBarrier(app, frame.contest, user);
  if (barrier) {
    call.response.status(barrier.status);
    return render(call, 'public/closed-board', {
      title: scoreboardTitle(frame.contest),
      frame,
      why: barrier.words,
    });
  }
  const whole = await standingsOf(app, frame.contest.id, wantedAudience(call), 'recent');
  const wanted = boardQuery(call);
  const standings = whole.within(wanted.group);
  const language = languageOf(call.request);
  const view = boardView(app, standings, wanted, language);
  const page = (): Buffer => {
    const filters = filterFields(whole.board, wanted, language);
    return draw(call, 'public/scoreboard', scoreboardView(call, { frame, wanted, standings, view }, filters));
  };
  if (shareWithVisitors(call)) sendPublicPage(call, view, page);
  else sendPage(call, page());
}

/** A projector always shows the public board, and marks nobody's row. */
async function showProjector(call: AnyCall): Promise<void> {
  const { app } = call;
  const frame = contestFrame(call, namedContest(call));
  const wanted = boardQuery(call);
  requireBoardForRoom(app, frame.contest, call.user);
  const standings = (await standingsOf(app, frame.contest.id, 'public', 'recent')).within(wanted.group);
  const view = boardView(app, standings, wanted, languageOf(call.request));
  render(call, 'public/projector', projectorView(call, { frame, wanted, standings, view }));
}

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
  const ofGroup = standings.within(queryText(request, 'group'));
  render(call, 'public/by-test', byTestView(call, frame, ofGroup, column, problem.label));
}

export const scoreboardPages: Route[] = [
  { method: 'get', path: '/contests/:contest/scoreboard', access: 'anyone', handle: showScoreboard },
  { method: 'get', path: '/contests/:contest/projector', access: 'anyone', handle: showProjector },
  { method: 'get', path: '/contests/:contest/scoreboard/:problem', access: 'anyone', handle: showByTest },
];

import { z } from 'zod';
import { blankOr, parse, wholeNumber } from '../../base/fields.ts';
import { openResults, requireOver } from '../../domain/contests/open-results.ts';
import { lastDeadline } from '../../domain/contests/schedule.ts';
import { planReveal } from '../../domain/exports/reveal.ts';
import { sendResultsCsv, sendResultsJson } from '../../domain/exports/tables.ts';
import type { Row } from '../../domain/standings/board.ts';
import { standingsOf } from '../../domain/standings/kept-standings.ts';
import { managing } from '../contests/admin-pages.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { boardState, showRow } from '../scoreboard/board-view.ts';
import { sendEventFeed } from './send-feed.ts';

const CONTEST = '/admin/contests/:contest';
const MOST_REVEALED = 500;

const switchField = blankOr(z.enum(['yes', 'no']).transform((choice) => choice === 'yes'));
const switches = z.object({ thawed: switchField, answersPublished: switchField, practiceAllowed: switchField });
const revealQuery = z.object({ top: blankOr(wholeNumber(1, MOST_REVEALED)) });

function showResults(call: Call): void {
  const head = managing(call);
  render(call, 'admin/results', {
    title: `Results · ${head.managed.name}`,
    ...head,
    lastDeadline: lastDeadline(call.app, head.managed),
    lastToEnd: call.app.db.get(
      `SELECT username, name FROM contestants JOIN users ON id = user_id
        WHERE contest_id = ? AND extra_time > 0 ORDER BY extra_time DESC LIMIT 1`,
      head.managed.id,
    ),
    state: boardState(call.app, head.managed, 'full'),
    mostRevealed: MOST_REVEALED,
  });
}

async function showReveal(call: Call): Promise<void> {
  const { app, request } = call;
  const head = managing(call);
  requireOver(app, head.managed);
  const { top = MOST_REVEALED } = parse(revealQuery, request.query);
  const frozen = await standingsOf(app, head.managed.id, 'public');
  const final = await standingsOf(app, head.managed.id, 'full');
  // Those who share a place are all shown.
  const shown = final.board.rows.slice(0, MOST_REVEALED).filter((row) => final.board.rankOf(row) <= top).length;
  const { rows, ranks, steps } = await planReveal(frozen.board, final.board, shown);
  const html = (row: Row): string => showRow(final, row, 'final').html;
  render(call, 'admin/reveal', {
    title: `Reveal · ${head.managed.name}`,
    scripts: ['reveal'],
    ...head,
    problems: final.problems,
    reveal: {
      rows: rows.map(html),
      ranks,
      steps: steps.map(({ opened, ...step }) => ({ ...step, opened: opened && { ...opened, row: html(opened.row) } })),
    },
  });
}

/** The same three files are served to a browser and through the API. */
export const exportRoutes: Route[] = [
  { method: 'get', path: '/contests/:contest/results.csv', access: 'anyone', handle: sendResultsCsv },
  { method: 'get', path: '/contests/:contest/results.json', access: 'anyone', handle: sendResultsJson },
  { method: 'get', path: '/contests/:contest/event-feed', access: 'admin', handle: sendEventFeed },
];

export const resultPages: Route[] = [
  { method: 'get', path: `${CONTEST}/results`, access: 'admin', handle: showResults },
  {
    method: 'post',
    path: `${CONTEST}/results`,
    access: 'admin',
    form: showResults,
    handle(call) {
      const { managed, home } = managing(call);
      openResults(call.app, managed, parse(switches, call.request.body));
      redirect(call, `${home}/results`, 'Done.');
    },
  },
  { method: 'get', path: `${CONTEST}/reveal`, access: 'admin', handle: showReveal },
];

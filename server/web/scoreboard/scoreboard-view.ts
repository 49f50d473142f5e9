// The pages around a board's table: the scoreboard and the projector.

import { queryWith } from '../../../common/format.ts';
import { time } from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { shownName } from '../../domain/contests/practice.ts';
import type { BoardState } from '../../domain/standings/board-state.ts';
import { hasFinalRanking } from '../../domain/standings/mask.ts';
import type { Ranking } from '../../domain/standings/standings.ts';
import type { ContestFrame } from '../http/contest-frame.ts';
import { languageOf } from '../http/languages.ts';
import type { Page } from '../http/render.ts';
import type { AnyCall } from '../http/route.ts';
import { type Table, tableOf } from './board-html.ts';
import { wantedAudience } from './board-query.ts';
import { type BoardQuery, type BoardView, hasNextPage, isFiltered, showRow } from './board-view.ts';

/** The part of a board that a request asks for. */
interface WantedBoard {
  frame: ContestFrame;
  wanted: BoardQuery;
  standings: Ranking;
  view: BoardView;
}

interface StateBadge {
  tone: 'open' | 'partial' | '';
  label: Text;
}

interface BoardPage extends Page {
  badge: StateBadge;
  /** The page's script shows and hides this note as rows come and go, so it is always drawn. */
  empty: { isShown: boolean; words: Text };
  table: Table;
}

export interface ScoreboardView extends BoardPage {
  note: { id: string; words: Text } | null;
  /** Staff's switch between the public board and the one with hidden results. */
  sight: { isFull: boolean; publicAddress: string; reveal: { address: string; label: string } | null };
  filters: Buffer;
  /** The ranking comes first, unless a filter is in use and explains why rows are missing. */
  isFiltered: boolean;
  paging: { page: number; more: boolean };
  footer: { legend: Text; explanation: Text; downloads: Text | null; projectorAddress: string };
}

export interface ProjectorView extends BoardPage {
  heading: { contest: Text; group: string };
  /** The start or the end of the contest, while that is still to come. */
  countdownTo: number | null;
  /** The next page of rows. Empty if there is only one. */
  nextAddress: string;
  leaveAddress: string;
}

const BADGES: Record<BoardState, StateBadge> = {
  scheduled: { tone: '', label: say('Not started') },
  running: { tone: 'open', label: say('Running') },
  frozen: { tone: 'partial', label: say('Frozen') },
  withheld: { tone: '', label: say('Results withheld') },
  preliminary: { tone: '', label: say('Preliminary') },
  final: { tone: '', label: say('Final') },
};

const NOBODY_YET = say('Nobody is on the scoreboard yet. A contestant appears with their first upload.');

export const scoreboardTitle = (contest: Contest): Text => joined([say('Scoreboard'), shownName(contest)], ' · ');

function whyEmpty(wanted: BoardQuery): Text {
  if (isFiltered(wanted)) return say('Nobody matches.');
  return wanted.page > 1 ? say('This page is empty.') : NOBODY_YET;
}

function finalRankingInWords({ thawedAt }: Contest, isFull: boolean): Text {
  if (thawedAt !== null)
    return say('Final values rank. ▲ and ▼ show the places gained and lost against the public values.');
  return isFull
    ? 'Final values rank here.'
    : say('These are the public values. The final ones rank once the organisers release them.');
}

function noteOn({ contest, phase }: ContestFrame, state: BoardState, isFull: boolean): ScoreboardView['note'] {
  if (state === 'frozen') {
    if (contest.freezeAt === null) return null;
    const words = say(
      'Tries since {time} are shown as pending. Contestants see their own verdicts on the problem pages, unless those are withheld.',
      { time: time(contest.freezeAt, contest.timeZone) },
    );
    return { id: 'frozen', words };
  }
  if (state === 'withheld') {
    const words = say(
      'Where verdicts are withheld, this shows only what was sent, until the organisers release the results.',
    );
    return { id: 'withheld', words };
  }
  if (phase !== 'over' || !hasFinalRanking(contest)) return null;
  return { id: 'final-values', words: finalRankingInWords(contest, isFull) };
}

function sightView({ user, request }: AnyCall, board: WantedBoard, isFull: boolean): ScoreboardView['sight'] {
  const { contest } = board.frame;
  const mayReveal =
    !isFull &&
    may(user, 'see-hidden-results', contest) &&
    board.standings.audience === 'public' &&
    (board.view.state !== 'running' || contest.aliases || hasFinalRanking(contest));
  const label = contest.aliases ? 'Show the hidden results and names' : 'Show the hidden results';
  return {
    isFull,
    publicAddress: isFull ? queryWith(request.query, { sight: '' }) : '',
    reveal: mayReveal ? { address: queryWith(request.query, { sight: 'full' }), label } : null,
  };
}

function footerView({ frame, standings, wanted: { group } }: WantedBoard, sight: string): ScoreboardView['footer'] {
  const home = `/contests/${frame.contest.slug}`;
  const { legend, explanation } = standings.board.rule.words;
  const results = (type: string): string => `${home}/results.${type}${queryWith({}, { sight, group })}`;
  return {
    legend,
    explanation,
    downloads:
      frame.phase === 'over'
        ? say('Download it as <a>CSV</a> or <link>JSON</link>.', { a: results('csv'), link: results('json') })
        : null,
    projectorAddress: `${home}/projector${group ? queryWith({}, { group }) : ''}`,
  };
}

export function scoreboardView(call: AnyCall, board: WantedBoard, filters: Buffer): ScoreboardView {
  const { frame, wanted, standings, view } = board;
  const language = languageOf(call.request);
  const isFull = wantedAudience(call) === 'staff';
  const sight = isFull ? 'full' : 'public';
  const ownRow = frame.contestant && standings.rowOf(frame.contestant);
  return {
    title: scoreboardTitle(frame.contest),
    scripts: ['scoreboard'],
    frame: { ...frame, live: frame.live + queryWith({ ...wanted, sight }, { board: 1 }) },
    badge: BADGES[view.state],
    note: noteOn(frame, view.state, isFull),
    sight: sightView(call, board, isFull),
    filters,
    isFiltered: isFiltered(wanted),
    empty: { isShown: view.rows.length === 0, words: whyEmpty(wanted) },
    table: tableOf(standings, view, language, ownRow ? showRow(standings, ownRow, view.style, language) : null),
    paging: { page: wanted.page, more: hasNextPage(view, wanted) },
    footer: footerView(board, sight),
  };
}

export function projectorView({ app, request }: AnyCall, board: WantedBoard): ProjectorView {
  const { frame, wanted, standings, view } = board;
  const { contest } = frame;
  const nextPage = hasNextPage(view, wanted) ? wanted.page + 1 : 1;
  const until = frame.phase === 'scheduled' ? contest.startAt : contest.endAt;
  return {
    title: scoreboardTitle(contest),
    scripts: ['scoreboard', 'projector'],
    frame: { ...frame, live: frame.live + queryWith({ ...wanted }, { board: 1 }) },
    heading: { contest: shownName(contest), group: wanted.group },
    badge: BADGES[view.state],
    countdownTo: until !== null && app.clock() < until ? until : null,
    empty: { isShown: view.rows.length === 0, words: NOBODY_YET },
    table: tableOf(standings, view, languageOf(request), null),
    nextAddress: nextPage === wanted.page ? '' : queryWith(request.query, { page: nextPage }),
    leaveAddress: `/contests/${contest.slug}/scoreboard`,
  };
}

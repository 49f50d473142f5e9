import type { Contest } from '../contests/contests.ts';
import { lastDeadline } from '../contests/schedule.ts';
import { PAGE_SIZE } from '../http/paging.ts';
import { fill } from '../http/templates.ts';
import type { Judge } from '../judge.ts';
import { folded } from '../plain-text.ts';
import type { Row } from './board.ts';
import { chartOf } from './chart.ts';
import { hiddenFrom, type Sight } from './freeze.ts';
import { minuteOf } from './icpc.ts';
import { scoreOf } from './rule.ts';
import type { Standings } from './standings.ts';

const MOST_VIEWS_KEPT = 200;

export interface BoardQuery {
  page: number;
  search: string;
  affiliation: string;
}

export interface ShownRow {
  username: string;
  rank: number;
  /** The row's cells after its rank. */
  html: string;
}

/** What one page of a scoreboard shows. It is the same for everybody who asks with the same sight. */
export interface BoardView {
  state: BoardState;
  rows: ShownRow[];
  matching: number;
  /** The cells of the row of totals. */
  totals: string;
  chart: string;
}

export type BoardState = 'scheduled' | 'running' | 'frozen' | 'preliminary' | 'final';

export function boardState(judge: Judge, contest: Contest, sight: Sight): BoardState {
  const now = judge.clock();
  if (now < contest.startAt) return 'scheduled';
  if (now - contest.startAt >= hiddenFrom(contest, sight)) return 'frozen';
  if (now < lastDeadline(judge, contest)) return 'running';
  const undecided = `SELECT 1 FROM judgings j CROSS JOIN submissions s ON s.id = j.submission_id
    WHERE j.current AND j.verdict IS ? AND s.contest_id = ? AND s.ranked`;
  return [null, 'judge-error'].some((verdict) => judge.db.exists(undecided, verdict, contest.id))
    ? 'preliminary'
    : 'final';
}

const rowHtml = new WeakMap<Row, { key: string; html: string }>();

export function showRow({ board, contest }: Standings, row: Row, state: BoardState): ShownRow {
  const cells = state === 'scheduled' ? [] : row.cells;
  const firsts = cells.map((_, index) => board.isFirstSolve(row, index));
  const key = firsts.join();
  let cached = rowHtml.get(row);
  if (cached?.key !== key) {
    cached = { key, html: fill('partials/board-row', { row, cells, firsts, rule: contest.rule, minuteOf, scoreOf }) };
    rowHtml.set(row, cached);
  }
  return { username: row.username, rank: board.rankOf(row), html: cached.html };
}

const searchTexts = new WeakMap<Row, string>();

function matchingRows(rows: readonly Row[], { search, affiliation }: BoardQuery): readonly Row[] {
  const inAffiliation = affiliation ? rows.filter((row) => row.affiliation === affiliation) : rows;
  if (!search) return inAffiliation;
  const wanted = folded(search);
  return inAffiliation.filter((row) => {
    const text = searchTexts.get(row) ?? folded(`${row.name}\n${row.username}\n${row.affiliation}`);
    searchTexts.set(row, text);
    return text.includes(wanted);
  });
}

const viewsOf = new WeakMap<Standings, { version: string; views: Map<string, BoardView> }>();

export function boardView(judge: Judge, standings: Standings, query: BoardQuery): BoardView {
  const state = boardState(judge, standings.contest, standings.sight);
  const version = `${standings.version} ${state}`;
  let kept = viewsOf.get(standings);
  if (kept?.version !== version || kept.views.size > MOST_VIEWS_KEPT) {
    kept = { version, views: new Map() };
    viewsOf.set(standings, kept);
  }
  const key = JSON.stringify(query);
  const view = kept.views.get(key) ?? makeView(standings, query, state);
  kept.views.set(key, view);
  return view;
}

function makeView(standings: Standings, query: BoardQuery, state: BoardState): BoardView {
  const { board, problems } = standings;
  const matching = matchingRows(board.rows, query);
  const shown = matching.slice((query.page - 1) * PAGE_SIZE, query.page * PAGE_SIZE);
  const totals = state === 'scheduled' ? [] : problems.map((_, index) => board.problemTotal(index));
  return {
    state,
    rows: shown.map((row) => showRow(standings, row, state)),
    matching: matching.length,
    chart: fill('partials/chart', { chart: chartOf(matching), rule: standings.contest.rule }),
    totals: fill('partials/board-totals', { totals, rule: standings.contest.rule }),
  };
}

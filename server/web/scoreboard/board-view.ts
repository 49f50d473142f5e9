import { LRUCache } from 'lru-cache';
import { getOrInsert, perObject } from '../../../common/maps.ts';
import { ENGLISH, type Language } from '../../../common/words/language.ts';
import { joined, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { folded } from '../../base/plain-text.ts';
import type { Row } from '../../domain/standings/board.ts';
import { boardDecimals } from '../../domain/standings/board-decimals.ts';
import { type BoardState, boardState } from '../../domain/standings/board-state.ts';
import type { Cell, Rule, ShownCell } from '../../domain/standings/rule.ts';
import type { Ranking } from '../../domain/standings/standings.ts';
import { PAGE_SIZE } from '../http/paging.ts';
import { fill } from '../http/templates.ts';
import { type ShownAward, shownAwards } from './board-awards.ts';
import { chartOf } from './chart.ts';

const MAX_VIEWS_KEPT = 200;

export interface BoardQuery {
  page: number;
  search: string;
  affiliation: string;
  group: string;
}

export const isFiltered = ({ search, affiliation, group }: BoardQuery): boolean =>
  Boolean(search || affiliation || group);

/** The page that nearly everybody watches. */
export const isFrontPage = (query: BoardQuery): boolean => query.page === 1 && !isFiltered(query);

export interface ShownRow {
  username: string;
  /** Empty for the baseline, whose username is empty too. */
  rank: number | '';
  /** The row's cells after its rank. */
  html: string;
}

/** What rows that are shown together have in common. */
export interface RowStyle {
  state: BoardState;
  decimals: number;
  /** By contestant id. */
  awards?: ReadonlyMap<number, ShownAward[]>;
}

/** What one page of a scoreboard shows. It is the same for everybody who asks as the same audience. */
export interface BoardView {
  state: BoardState;
  /** The viewer's own row is drawn in the same way, even if it belongs on another page. */
  style: RowStyle;
  rows: ShownRow[];
  matching: number;
  /** The cells of the row of totals. */
  totals: string;
  chart: string;
}

export const hasNextPage = ({ matching }: BoardView, { page }: BoardQuery): boolean => matching > page * PAGE_SIZE;

/** By a language's code. */
const rowHtml = new WeakMap<Row, Record<string, { key: string; html: string }>>();

function shownCell(rule: Rule, cell: Cell, isFirstSolve: boolean, decimals: number): ShownCell {
  const shown = rule.showCell(cell, isFirstSolve, decimals);
  return cell.adjustment ? { ...shown, small: joined([shown.small, say('adjusted')], ', ') } : shown;
}

export function showRow(standings: Ranking, row: Row, style: RowStyle, language = ENGLISH): ShownRow {
  const { board } = standings;
  const { state, decimals } = style;
  const awards = style.awards?.get(row.id) ?? [];
  const move = standings.moveOf(row);
  const cells = state === 'scheduled' ? [] : row.cells;
  const firsts = cells.map((_, index) => board.isFirstSolve(row, index));
  const hasNamesake = board.hasNamesake(row);
  const key = `${hasNamesake} ${firsts} ${move} ${decimals} ${awards.map(({ citation }) => citation)}`;
  let cached = rowHtml.get(row)?.[language.code];
  if (cached?.key !== key) {
    const totals = board.rule.totals.map((column) => column.of(row, decimals));
    const shown = cells.map((cell, index) => cell && shownCell(board.rule, cell, firsts[index] === true, decimals));
    const needsUsername = hasNamesake || (!row.affiliation && row.name !== row.username && !standings.contest.aliases);
    const subtitle = [row.affiliation, row.members?.join(', ') ?? (needsUsername && row.username)]
      .filter(Boolean)
      .join(' · ');
    cached = {
      key,
      html: fill('partials/board-row', { name: row.name, move, subtitle, awards, totals, cells: shown }, { language }),
    };
    rowHtml.set(row, { ...rowHtml.get(row), [language.code]: cached });
  }
  return { username: row.username, rank: board.rankOf(row), html: cached.html };
}

/** What the pages of one scoreboard share, for as long as it stays the same. */
export interface Edition {
  standings: Ranking;
  version: number;
  state: BoardState;
  views: LRUCache<string, BoardView>;
  /** In the order of the rows. Made for the first search. */
  searchTexts: string[] | null;
}

const editions = new WeakMap<Ranking, Edition>();

/** The same object until anything on the scoreboard may have changed. */
export function editionOf(app: App, standings: Ranking): Edition {
  const { contest, audience, version } = standings;
  const state = boardState(app, contest, audience);
  const kept = editions.get(standings);
  if (kept?.version === version && kept.state === state) return kept;
  const views = new LRUCache<string, BoardView>({ max: MAX_VIEWS_KEPT });
  const edition = { standings, version, state, views, searchTexts: null };
  editions.set(standings, edition);
  return edition;
}

const searchText = perObject((row: Row) =>
  folded(`${row.name}\n${row.username}\n${row.affiliation}\n${row.members ?? ''}`),
);

function matchingRows(edition: Edition, { search, affiliation }: BoardQuery): readonly Row[] {
  let { rows } = edition.standings.board;
  if (search) {
    edition.searchTexts ??= rows.map(searchText);
    const texts = edition.searchTexts;
    const wanted = folded(search);
    rows = rows.filter((_, index) => texts[index]?.includes(wanted));
  }
  return affiliation ? rows.filter((row) => row.affiliation === affiliation) : rows;
}

export function boardView(app: App, standings: Ranking, query: BoardQuery, language: Language): BoardView {
  const edition = editionOf(app, standings);
  const key = language.code + JSON.stringify(query);
  return getOrInsert(edition.views, key, () => makeView(edition, query, language));
}

/** Adds the row of the targets to the page on which it would rank, unless that page is a search's. */
function withBaseline(
  standings: Ranking,
  { state, decimals }: RowStyle,
  query: BoardQuery,
  rows: ShownRow[],
  language: Language,
): ShownRow[] {
  const { board, problems } = standings;
  const baseline = board.rule.byValue?.baseline;
  if (!baseline || state === 'scheduled' || query.search || query.affiliation) return rows;
  const position = board.rankOf(baseline) - 1;
  const page = Math.max(1, Math.ceil(position / PAGE_SIZE));
  if (page !== query.page) return rows;
  const totals = board.rule.totals.map((column) => column.of(baseline, decimals));
  const html = fill('partials/board-baseline', { totals, problems: problems.length }, { language });
  return rows.toSpliced(position - (page - 1) * PAGE_SIZE, 0, { username: '', rank: '', html });
}

function makeView(edition: Edition, query: BoardQuery, language: Language): BoardView {
  const { standings, state } = edition;
  const { board, problems } = standings;
  const matching = matchingRows(edition, query);
  const { rule } = board;
  // Tied contestants on one page are sorted by name in the reader's language. Who is on which page does not change.
  const shown = matching
    .slice((query.page - 1) * PAGE_SIZE, query.page * PAGE_SIZE)
    .sort((a, b) => rule.compare(a, b) || language.names().compare(a.name, b.name));
  const totals = state === 'scheduled' ? [] : problems.map((_, index) => board.problemTotal(index));
  const chart = rule.words.progress ? chartOf(matching, Boolean(rule.byValue)) : null;
  const style = { state, decimals: boardDecimals(rule, shown), awards: shownAwards(standings, state) };
  return {
    state,
    style,
    rows: withBaseline(
      standings,
      style,
      query,
      shown.map((row) => showRow(standings, row, style, language)),
      language,
    ),
    matching: matching.length,
    chart: chart ? fill('partials/chart', { chart, description: rule.words.progress }, { language }) : '',
    totals: fill('partials/board-totals', { totals, rule }, { language }),
  };
}

import { LRUCache } from 'lru-cache';
import type { Language } from '../../../common/words/language.ts';
import type { Ranking, Standings } from '../../domain/standings/standings.ts';
import { fill } from '../http/templates.ts';
import type { BoardQuery, BoardView, ShownRow } from './board-view.ts';

// The large parts of a scoreboard page, which are much the same for everybody and so are encoded once.

const MOST_ROWS_KEPT = 2000;

/** By a row's cells. A row outlasts many views, since a verdict changes only one. */
const encodedRows = new LRUCache<string, { rank: number; bytes: Buffer }>({ max: MOST_ROWS_KEPT });

function encodeRow(row: ShownRow, isOwn: boolean): Buffer {
  return Buffer.from(`<tr${isOwn ? ' class="own"' : ''}><td class="rank">${row.rank}</td>${row.html}</tr>\n`);
}

function sharedRow(row: ShownRow): Buffer {
  const kept = encodedRows.get(row.html);
  if (kept?.rank === row.rank) return kept.bytes;
  const bytes = encodeRow(row, false);
  encodedRows.set(row.html, { rank: row.rank, bytes });
  return bytes;
}

/** A page of the board as bytes. */
interface Table {
  head: Buffer;
  rows: Buffer[];
  totals: Buffer;
  chart: Buffer;
}

const tablesOf = new WeakMap<BoardView, Table>();

function sharedTable({ contest, problems: all, board: { rule } }: Ranking, view: BoardView, language: Language): Table {
  let table = tablesOf.get(view);
  if (!table) {
    const problems = view.state === 'scheduled' ? [] : all;
    table = {
      head: Buffer.from(fill('partials/board-head', { contest, problems, rule }, { language })),
      rows: view.rows.map(sharedRow),
      totals: Buffer.from(view.totals),
      chart: Buffer.from(view.chart),
    };
    tablesOf.set(view, table);
  }
  return table;
}

/** The viewer's own row is marked, and comes last if it belongs on another page. */
export function tableOf(standings: Ranking, view: BoardView, language: Language, own: ShownRow | null): Table {
  const table = sharedTable(standings, view, language);
  if (!own) return table;
  const place = view.rows.findIndex(({ username }) => username === own.username);
  return { ...table, rows: table.rows.toSpliced(place === -1 ? view.rows.length : place, 1, encodeRow(own, true)) };
}

interface Filters {
  version: number;
  affiliations: string[];
  groups: string[];
  blank: Buffer;
}

const filtersOf = new WeakMap<Standings, Map<Language, Filters>>();

const encodeFilters = (
  { affiliations, groups }: Pick<Filters, 'affiliations' | 'groups'>,
  wanted: Omit<BoardQuery, 'page'>,
  language: Language,
): Buffer => Buffer.from(fill('partials/board-filters', { affiliations, groups, wanted }, { language }));

export function filterFields(standings: Standings, wanted: BoardQuery, language: Language): Buffer {
  const { rows, affiliationsVersion: version } = standings.board;
  const byLanguage = filtersOf.get(standings) ?? new Map<Language, Filters>();
  let kept = byLanguage.get(language);
  if (kept?.version !== version) {
    const all = (field: 'affiliation' | 'group'): string[] =>
      [...new Set(rows.flatMap((row) => row[field] || []))].sort(language.names().compare);
    const choices = { affiliations: all('affiliation'), groups: all('group') };
    kept = { version, ...choices, blank: encodeFilters(choices, { search: '', affiliation: '', group: '' }, language) };
    filtersOf.set(standings, byLanguage.set(language, kept));
  }
  return wanted.search || wanted.affiliation || wanted.group ? encodeFilters(kept, wanted, language) : kept.blank;
}

import { LRUCache } from 'lru-cache';
import type { Standings } from '../../domain/standings/standings.ts';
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

/** The viewer's own row is marked, and comes last if it belongs on another page. */
export function tableRows({ rows }: BoardView, own: ShownRow | null): Buffer[] {
  const encoded = rows.map(sharedRow);
  if (!own) return encoded;
  const place = rows.findIndex(({ username }) => username === own.username);
  encoded[place === -1 ? rows.length : place] = encodeRow(own, true);
  return encoded;
}

const filtersOf = new WeakMap<
  Standings,
  { version: number; affiliations: string[]; groups: string[]; blank: Buffer }
>();

const encodeFilters = (
  choices: { affiliations: string[]; groups: string[] },
  wanted: Omit<BoardQuery, 'page'>,
): Buffer =>
  Buffer.from(fill('partials/board-filters', { affiliations: choices.affiliations, groups: choices.groups, wanted }));

export function filterFields(standings: Standings, wanted: BoardQuery): Buffer {
  const { rows, affiliationsVersion: version } = standings.board;
  let kept = filtersOf.get(standings);
  if (kept?.version !== version) {
    const all = (field: 'affiliation' | 'group'): string[] =>
      [...new Set(rows.flatMap((row) => row[field] || []))].sort(new Intl.Collator('en').compare);
    const choices = { affiliations: all('affiliation'), groups: all('group') };
    kept = { version, ...choices, blank: encodeFilters(choices, { search: '', affiliation: '', group: '' }) };
    filtersOf.set(standings, kept);
  }
  return wanted.search || wanted.affiliation || wanted.group ? encodeFilters(kept, wanted) : kept.blank;
}

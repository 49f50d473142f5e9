import { getOrInsert } from '../../../common/maps.ts';
import type { Language } from '../../../common/words/language.ts';
import { say } from '../../../common/words/say.ts';
import type { Board } from '../../domain/standings/board.ts';
import type { Ranking } from '../../domain/standings/standings.ts';
import type { LabelledControl } from '../http/forms/controls.ts';
import { fill } from '../http/templates.ts';
import { type BoardQuery, type BoardView, isFiltered, type ShownRow } from './board-view.ts';

// The large parts of a scoreboard page, which are much the same for everybody and so are encoded once.

function encodeRow(row: ShownRow, isOwn: boolean): Buffer {
  return Buffer.from(`<tr${isOwn ? ' class="own"' : ''}><td class="rank">${row.rank}</td>${row.html}</tr>\n`);
}

/** A page of the board as bytes. */
export interface Table {
  head: Buffer;
  rows: Buffer[];
  totals: Buffer;
  chart: Buffer;
}

const tablesOf = new WeakMap<BoardView, Table>();

function sharedTable({ contest, problems: all, board: { rule } }: Ranking, view: BoardView, language: Language): Table {
  return getOrInsert(tablesOf, view, () => {
    const problems = view.state === 'scheduled' ? [] : all;
    return {
      head: Buffer.from(fill('partials/board-head', { contest, problems, rule }, { language })),
      rows: view.rows.map((row) => encodeRow(row, false)),
      totals: Buffer.from(view.totals),
      chart: Buffer.from(view.chart),
    };
  });
}

/** The viewer's own row is marked, and comes last if it belongs on another page. */
export function tableOf(standings: Ranking, view: BoardView, language: Language, own: ShownRow | null): Table {
  const table = sharedTable(standings, view, language);
  if (!own) return table;
  const place = view.rows.findIndex(({ username }) => username === own.username);
  return { ...table, rows: table.rows.toSpliced(place === -1 ? view.rows.length : place, 1, encodeRow(own, true)) };
}

const MAX_LISTED_AFFILIATIONS = 300;
const MAX_LISTED_GROUPS = 1000;

/** An affiliation is chosen from a list, or typed where there are too many for one. */
function affiliationField(names: string[]): Filters['affiliation'] {
  if (names.length === 0) return null;
  if (names.length > MAX_LISTED_AFFILIATIONS) return { label: say('Affiliation, in full') };
  return { label: say('Affiliation'), options: [['', say('All')], ...names.map((name) => [name, name])] };
}

interface Filters {
  version: number;
  affiliation: Pick<LabelledControl, 'label' | 'options'> | null;
  groups: string[];
  /** The fields with nothing chosen, as nearly everybody sees them. */
  blank: Buffer;
}

/** Listing the choices reads every row, and a board that is catching up changes between any two pages. */
const filtersOf = new WeakMap<Board, Map<Language, Filters>>();

/** `whole` is the whole contest's board, even on a group's page. */
export function filterFields(whole: Board, wanted: BoardQuery, language: Language): Buffer {
  const encode = (
    { affiliation, groups }: Omit<Filters, 'blank' | 'version'>,
    chosen: Omit<BoardQuery, 'page'>,
  ): Buffer => Buffer.from(fill('partials/board-filters', { affiliation, groups, wanted: chosen }, { language }));
  const all = (field: 'affiliation' | 'group'): string[] =>
    [...new Set(whole.rows.map((row) => row[field] ?? ''))].filter(Boolean).sort(language.names().compare);
  const byLanguage = filtersOf.get(whole) ?? new Map<Language, Filters>();
  let filters = byLanguage.get(language);
  if (filters?.version !== whole.affiliationsVersion) {
    const choices = {
      affiliation: affiliationField(all('affiliation')),
      groups: all('group').slice(0, MAX_LISTED_GROUPS),
    };
    filters = {
      version: whole.affiliationsVersion,
      ...choices,
      blank: encode(choices, { search: '', affiliation: '', group: '' }),
    };
    filtersOf.set(whole, byLanguage.set(language, filters));
  }
  return isFiltered(wanted) ? encode(filters, wanted) : filters.blank;
}

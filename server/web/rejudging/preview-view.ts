// What applying a draft, or requiring a test case of everybody, would change.

import type { Request } from 'express';
import { count } from '../../../common/format.ts';
import { number, score, value, verdict } from '../../../common/words/quantities.ts';
import type { Text } from '../../../common/words/say.ts';
import type { RankMove } from '../../domain/rejudging/rank-moves.ts';
import type { ShownPreview, VerdictGrid } from '../../domain/rejudging/shown-preview.ts';
import type { Place } from '../../domain/standings/compare-standings.ts';
import { mapPage, type Paged, pageOf } from '../http/paging.ts';

const MAX_TESTS_NAMED = 10;
const valueOrNone = (given: number | null | undefined): Text => (typeof given === 'number' ? value(given) : '–');

/** Under the value rule, the value stands in place of the score. */
const FIGURES: ((place: Place, hasValues: boolean) => Text)[] = [
  ({ rank }) => number(rank ?? 0),
  ({ solved }) => number(solved),
  ({ penalty }) => number(penalty),
  (place, hasValues) => (hasValues ? valueOrNone(place.value) : score(place.score)),
];

interface MoveRow extends Pick<RankMove, 'contest' | 'name' | 'username'> {
  /** `after` is null where the figure stays the same. */
  figures: { before: Text; after: Text | null }[];
}

export interface MovesView extends Paged<MoveRow> {
  total: number;
}

type Change = ShownPreview['changes'][number];

interface ChangeRow extends Change {
  /** The figures that would change, in words. */
  amounts: string;
}

export interface PreviewView {
  token: string;
  hasJudgeErrors: boolean;
  scoringFaults: string[];
  /** Contests where test cases would switch between personal and shared inputs. */
  sharingChanges: { name: string; tests: string }[];
  grid: { headings: string[]; rows: VerdictGrid['rows']; hasPending: boolean };
  changes: Paged<ChangeRow>;
  moves: MovesView;
  /** Contests that change only if the reader ticks them. */
  toConfirm: ShownPreview['contests'];
  /** Contests that need a tick which the reader may not give. */
  outOfReach: ShownPreview['contests'];
  applyLabel: string;
}

export function movesView(request: Request, moves: RankMove[]): MovesView {
  const page = pageOf(request, moves);
  const items = page.items.map(({ contest, name, username, before, after }) => ({
    contest: contest || 'Unlisted',
    name,
    username,
    figures: FIGURES.map((show) => {
      const [was, is] = [before, after].map((place) => show(place, (before.value ?? after.value) !== undefined)) as [
        Text,
        Text,
      ];
      return { before: was, after: `${was}` === `${is}` ? null : is };
    }),
  }));
  return { ...page, items, total: moves.length };
}

const ifChanged = (name: string, before: Text, after: Text): string[] =>
  `${before}` === `${after}` ? [] : [`${name} ${before} → ${after}.`];

function changeRow(change: Change): ChangeRow {
  const values = ifChanged('Value', valueOrNone(change.valueBefore), valueOrNone(change.valueAfter));
  const amounts = [
    ...(values.length > 0 ? values : ifChanged('Points', score(change.scoreBefore), score(change.scoreAfter))),
    ...ifChanged('Final value', valueOrNone(change.finalBefore), valueOrNone(change.finalAfter)),
  ];
  return { ...change, contest: change.contest || 'Unlisted', amounts: amounts.join(' ') };
}

function applyLabel({ affected, changed, contests }: ShownPreview, endsHold: boolean): string {
  const what =
    changed > 0 || affected === 0 ? count(changed, 'result') : `the standing of ${count(affected, 'contestant')}`;
  const ticked = contests.some(({ mayConfirm }) => mayConfirm) ? ', and any ticked contest' : '';
  return `Apply: change ${what}${ticked}${endsHold ? ' and end the hold' : ''}`;
}

export function previewView(
  request: Request,
  preview: ShownPreview,
  grid: VerdictGrid,
  endsHold: boolean,
): PreviewView {
  const { contests } = preview;
  const changes = pageOf(request, preview.changes);
  return {
    token: preview.token,
    hasJudgeErrors: grid.columns.includes('judge-error'),
    scoringFaults: contests.flatMap(({ scoringFault }) => scoringFault ?? []),
    sharingChanges: contests
      .filter(({ changesSharing }) => changesSharing.length > 0)
      .map(({ contest, changesSharing }) => ({
        name: contest.name,
        tests: changesSharing.slice(0, MAX_TESTS_NAMED).join(', '),
      })),
    grid: {
      headings: grid.columns.map((after) => `Then ${`${verdict(after)}`.toLowerCase()}`),
      rows: grid.rows,
      hasPending: grid.rows.some(({ before }) => before === null),
    },
    changes: mapPage(changes, changeRow),
    moves: movesView(request, preview.moves),
    toConfirm: contests.filter(({ mayConfirm }) => mayConfirm),
    outOfReach: contests.filter(({ needsConfirmation, mayConfirm }) => needsConfirmation && !mayConfirm),
    applyLabel: applyLabel(preview, endsHold),
  };
}

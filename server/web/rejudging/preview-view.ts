// What applying a draft, or requiring a test case of everybody, would change.

import type { Request } from 'express';
import { decimalsFor, SCORE_DECIMALS, VALUE_DECIMALS } from '../../../common/decimals.ts';
import { count } from '../../../common/format.ts';
import { shownPoints } from '../../../common/verdict.ts';
import { fixed, number, verdict } from '../../../common/words/quantities.ts';
import type { Text } from '../../../common/words/say.ts';
import type { RankMove } from '../../domain/rejudging/rank-moves.ts';
import type { ShownPreview, VerdictGrid } from '../../domain/rejudging/shown-preview.ts';
import type { Place } from '../../domain/standings/compare-standings.ts';
import { mapPage, type Paged, pageOf } from '../http/paging.ts';

const MAX_TESTS_NAMED = 10;

type Amount = number | null | undefined;

const present = (amounts: Amount[]): number[] => amounts.filter((amount) => typeof amount === 'number');
const fixedOrNone = (amount: Amount, decimals: number): Text =>
  typeof amount === 'number' ? fixed(amount, decimals) : '–';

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

/** Under the value rule, the value stands in place of the score. */
const hasValues = ({ before, after }: RankMove): boolean => (before.value ?? after.value) !== undefined;
const totalAt = (move: RankMove, place: Place): Amount => (hasValues(move) ? place.value : shownPoints(place.score));

/** As on its scoreboard, a contest's totals have the decimals that tell them apart. */
function totalDecimals(moves: RankMove[], move: RankMove): number {
  const totals = moves
    .filter(({ contest }) => contest === move.contest)
    .flatMap((one) => [totalAt(one, one.before), totalAt(one, one.after)]);
  return decimalsFor(present(totals), hasValues(move) ? VALUE_DECIMALS : SCORE_DECIMALS);
}

function moveRow(move: RankMove, decimals: number): MoveRow {
  const figure = (show: (place: Place) => Text): MoveRow['figures'][number] => {
    const before = show(move.before);
    const after = show(move.after);
    return { before, after: `${before}` === `${after}` ? null : after };
  };
  return {
    contest: move.contest || 'Unlisted',
    name: move.name,
    username: move.username,
    figures: [
      figure(({ rank }) => number(rank ?? 0)),
      figure(({ solved }) => number(solved)),
      figure(({ penalty }) => number(penalty)),
      figure((place) => fixedOrNone(totalAt(move, place), decimals)),
    ],
  };
}

export function movesView(request: Request, moves: RankMove[]): MovesView {
  const page = pageOf(request, moves);
  return { ...mapPage(page, (move) => moveRow(move, totalDecimals(page.items, move))), total: moves.length };
}

/** Words one figure of a change, if it changes. All `changes` get the same decimals, enough for each to show. */
function figureIn(
  changes: Change[],
  name: string,
  usual: number,
  pairOf: (change: Change) => [Amount, Amount],
): (change: Change) => string {
  const decimals = Math.max(0, ...changes.map((change) => decimalsFor(present(pairOf(change)), usual)));
  return (change) => {
    const [before, after] = pairOf(change).map((amount) => `${fixedOrNone(amount, decimals)}`);
    return before === after ? '' : `${name} ${before} → ${after}.`;
  };
}

function changeRows(page: Paged<Change>): Paged<ChangeRow> {
  const { items } = page;
  const value = figureIn(items, 'Value', VALUE_DECIMALS, (one) => [one.valueBefore, one.valueAfter]);
  const final = figureIn(items, 'Final value', VALUE_DECIMALS, (one) => [one.finalBefore, one.finalAfter]);
  const points = figureIn(items, 'Points', SCORE_DECIMALS, (one) => [
    shownPoints(one.scoreBefore),
    shownPoints(one.scoreAfter),
  ]);
  return mapPage(page, (change) => ({
    ...change,
    contest: change.contest || 'Unlisted',
    amounts: `${value(change) || points(change)} ${final(change)}`.trim(),
  }));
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
    changes: changeRows(pageOf(request, preview.changes)),
    moves: movesView(request, preview.moves),
    toConfirm: contests.filter(({ mayConfirm }) => mayConfirm),
    outOfReach: contests.filter(({ needsConfirmation, mayConfirm }) => needsConfirmation && !mayConfirm),
    applyLabel: applyLabel(preview, endsHold),
  };
}

import type { Request } from 'express';
import { queryWith } from '../../../common/format.ts';
import * as format from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { Contestant } from '../../domain/contests/contestants.ts';
import { shownName } from '../../domain/contests/practice.ts';
import type { Row } from '../../domain/standings/board.ts';
import { boardDecimals } from '../../domain/standings/board-decimals.ts';
import { boardState } from '../../domain/standings/board-state.ts';
import type { TestSetFacts } from '../../domain/standings/history.ts';
import type { Ranking } from '../../domain/standings/standings.ts';
import type { ContestFrame } from '../http/contest-frame.ts';
import { type Paged, pageOf, queryText } from '../http/paging.ts';
import type { Page } from '../http/render.ts';
import type { AnyCall } from '../http/route.ts';

const TESTS_ON_A_PAGE = 50;
const REFRESH_MS = 10_000;

interface TestCell {
  main: Text;
  small: Text;
  isBest: boolean;
}

interface RowByTest {
  rank: number;
  name: string;
  /** A team's members, or the username where it differs from the name. */
  subtitle: string;
  isOwn: boolean;
  total: Text;
  isPending: boolean;
  tests: TestCell[];
}

interface TableByTest {
  totalHeading: Text;
  tests: { name: string; best: Text | null }[];
  /** The page with the next test cases, if there are more. */
  nextAddress: string | null;
  rows: Paged<RowByTest>;
}

export interface ByTestView extends Page {
  heading: Text;
  boardAddress: string;
  isFrozen: boolean;
  table: TableByTest;
}

const EMPTY_CELL: TestCell = { main: '', small: '', isBest: false };

function valueCell(value: number, score: number | null, isBest: boolean): TestCell {
  if (score === null) return { main: format.value(value), small: '', isBest };
  const points = format.earnedPoints(score);
  return { main: format.value(value), small: isBest ? say('best, {points}', { points }) : points, isBest };
}

/** One problem's column of the scoreboard, opened into its test cases. The viewer's row comes last if it is on another page. */
function tableByTest(request: Request, standings: Ranking, column: number, viewer: Contestant | null): TableByTest {
  const { board, contest, facts } = standings;
  const own = facts[column] as TestSetFacts;
  const best = board.bestValues(column, own);
  const from = Math.max(0, Number.parseInt(queryText(request, 'tests'), 10) || 0);
  const shown = own.tests.map((_, test) => test).slice(from, from + TESTS_ON_A_PAGE);
  const { byValue, totals } = board.rule;
  const compares = !contest.personalInputs;
  const { items, ...paging } = pageOf(request, board.rows);
  const ownRow = viewer && standings.rowOf(viewer);
  const rows = ownRow && !items.includes(ownRow) ? [...items, ownRow] : items;
  const pointsOf = ({ cells }: Row): number[] => {
    const standing = cells[column]?.standing;
    return standing ? board.rule.pointsByTest(standing, best) : [];
  };
  const earned = new Map(rows.map((row) => [row, pointsOf(row)]));
  const decimals = byValue
    ? boardDecimals(board.rule, rows)
    : format.scoreDecimals(
        rows.map(({ cells }) => cells[column]?.score ?? 0),
        [...earned.values()].flatMap((points) => shown.map((test) => points[test] ?? 0)),
      );
  const rowFor = (row: Row): RowByTest => {
    const cell = row.cells[column];
    const tests = shown.map((test) => {
      const value = cell?.standing?.values[test] ?? Number.NaN;
      if (Number.isNaN(value)) return EMPTY_CELL;
      const score = earned.get(row)?.[test] ?? 0;
      return own.isOpenEnded
        ? valueCell(value, byValue ? null : score, compares && value === best[test])
        : { main: format.earnedScore(score, decimals), small: '', isBest: false };
    });
    const { name, username } = row;
    return {
      rank: board.rankOf(row),
      name,
      subtitle: row.members?.join(', ') ?? (name === username ? '' : username),
      isOwn: row.id === viewer?.id,
      total: (byValue && totals[0]?.of(row, decimals)) ?? format.earnedScore(cell?.score ?? 0, decimals),
      isPending: Boolean(cell?.pending),
      tests,
    };
  };
  const bestInWords = (test: number): Text | null => {
    const amount = best[test] ?? Number.NaN;
    if (!own.isOpenEnded || !compares || Number.isNaN(amount)) return null;
    const value = format.value(amount);
    return amount === own.tests[test]?.target ? say('target {value}', { value }) : say('best {value}', { value });
  };
  const next = from + TESTS_ON_A_PAGE;
  return {
    totalHeading: byValue?.name ?? say('Points'),
    tests: shown.map((test) => ({
      name: own.tests[test]?.name ?? '',
      best: bestInWords(test),
    })),
    nextAddress: next < own.tests.length ? queryWith(request.query, { tests: next }) : null,
    rows: { items: rows.map(rowFor), ...paging },
  };
}

export function byTestView(
  { app, request }: AnyCall,
  frame: ContestFrame,
  standings: Ranking,
  column: number,
  label: string,
): ByTestView {
  const { contest } = frame;
  const heading = say('{label} by test case', { label });
  return {
    title: joined([heading, shownName(contest)], ' · '),
    frame,
    changesAt: app.clock() + REFRESH_MS,
    heading,
    boardAddress: `/contests/${contest.slug}/scoreboard`,
    isFrozen: boardState(app, contest, standings.audience) === 'frozen',
    table: tableByTest(request, standings, column, frame.contestant),
  };
}

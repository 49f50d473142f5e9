import type { Request } from 'express';
import type { Contestant } from '../../domain/contests/contestants.ts';
import type { Row } from '../../domain/standings/board.ts';
import type { TestSetFacts } from '../../domain/standings/history.ts';
import type { Ranking } from '../../domain/standings/standings.ts';
import { type Paged, pageOf, queryText } from '../http/paging.ts';

const TESTS_ON_A_PAGE = 50;

interface RowByTest {
  rank: number;
  name: string;
  username: string;
  isOwn: boolean;
  score: number;
  isPending: boolean;
  /** Null where nothing stands. */
  tests: ({ value: number; points: number; isBest: boolean } | null)[];
}

interface TableByTest {
  /** `best` is NaN where there is none. */
  tests: { name: string; best: number }[];
  /** Where the next test cases start, if there are more. */
  nextTests: number | null;
  showsValues: boolean;
  rows: Paged<RowByTest>;
}

/** One problem's column of the scoreboard, opened into its test cases. The viewer's row comes last if it is on another page. */
export function tableByTest(
  request: Request,
  standings: Ranking,
  column: number,
  viewer: Contestant | null,
): TableByTest {
  const { board, contest, facts } = standings;
  const own = facts[column] as TestSetFacts;
  const best = board.bestValues(column, own);
  const from = Math.max(0, Number.parseInt(queryText(request, 'tests'), 10) || 0);
  const shown = own.tests.map((_, test) => test).slice(from, from + TESTS_ON_A_PAGE);
  const compares = !contest.personalInputs;
  const rowFor = (row: Row): RowByTest => {
    const cell = row.cells[column];
    const points = cell?.standing ? board.rule.pointsByTest(cell.standing, best) : [];
    const tests = shown.map((test) => {
      const value = cell?.standing?.values[test] ?? Number.NaN;
      return Number.isNaN(value)
        ? null
        : { value, points: points[test] ?? 0, isBest: compares && value === best[test] };
    });
    const { name, username } = row;
    return {
      rank: board.rankOf(row),
      name,
      username,
      isOwn: row.id === viewer?.id,
      score: cell?.score ?? 0,
      isPending: Boolean(cell?.pending),
      tests,
    };
  };
  const { items, ...paging } = pageOf(request, board.rows);
  const ownRow = viewer && standings.rowOf(viewer);
  return {
    tests: shown.map((test) => ({
      name: own.tests[test]?.name ?? '',
      best: compares ? (best[test] as number) : Number.NaN,
    })),
    nextTests: from + TESTS_ON_A_PAGE < own.tests.length ? from + TESTS_ON_A_PAGE : null,
    showsValues: own.isOpenEnded,
    rows: { items: (ownRow && !items.includes(ownRow) ? [...items, ownRow] : items).map(rowFor), ...paging },
  };
}

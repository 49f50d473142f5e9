import { decimalsFor, VALUE_DECIMALS } from '../../../common/decimals.ts';
import { scoreDecimals } from '../../../common/words/quantities.ts';
import type { Row } from './board.ts';
import type { Rule } from './rule.ts';

/** The decimals of the totals and cells in rows that are shown together: as many as tell the totals apart. */
export function boardDecimals({ byValue }: Rule, rows: readonly Row[]): number {
  if (byValue)
    return decimalsFor(
      [...rows, byValue.baseline].flatMap((row) => row?.value ?? []),
      VALUE_DECIMALS,
    );
  const cellScores = rows.flatMap(({ cells }) => cells.map((cell) => cell?.score ?? 0));
  return scoreDecimals(
    rows.map(({ score }) => score),
    cellScores,
  );
}

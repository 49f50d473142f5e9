import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { blankOr, checkbox, wholeNumber } from '../../base/fields.ts';
import type { AwardSettings, Contest } from '../contests/contests.ts';
import type { Row } from '../standings/board.ts';
import { countWhile } from '../standings/count-while.ts';
import type { Ranking } from '../standings/standings.ts';
import { inWholeMinutes } from './whole-minutes.ts';

const places = blankOr(wholeNumber(0, 100_000));

export const awardFields = z.strictObject({
  gold: places.describe('How many places get it. Those who tie for the last of them all do.'),
  silver: places,
  bronze: places,
  firstToSolve: checkbox,
  bestOfGroup: checkbox,
});

interface Award {
  /** As the Contest API calls it. */
  kind: string;
  /** The problem or the group. */
  of: string;
  citation: string;
  rows: Row[];
}

export function setAwards(app: App, contest: Contest, settings: AwardSettings): void {
  app.db.run('UPDATE contests SET awards = ? WHERE id = ?', JSON.stringify(settings), contest.id);
}

/** Nobody gets one for no points. `compare` may tie rows that the board does not. */
export function awardsOf({ board, contest, problems }: Ranking, compare = board.rule.compare): Award[] {
  const { gold = 0, silver = 0, bronze = 0, firstToSolve, bestOfGroup } = contest.awards;
  const scoring = board.rows.filter(({ score }) => score > 0);
  const countRankedUpTo = (rank: number): number => {
    const lowest = scoring[Math.min(rank, scoring.length) - 1];
    return lowest ? countWhile(scoring.length, (place) => compare(scoring[place] as Row, lowest) <= 0) : 0;
  };
  let last = 0;
  const medals = Object.entries({ Gold: gold, Silver: silver, Bronze: bronze }).flatMap(([metal, count]): Award[] => {
    const before = last;
    last += count;
    const rows = scoring.slice(countRankedUpTo(before), countRankedUpTo(last));
    return count > 0 ? [{ kind: `${metal.toLowerCase()}-medal`, of: '', citation: `${metal} medal`, rows }] : [];
  });
  const firsts = (firstToSolve ? problems : []).map(({ slug, label }, index) => ({
    kind: 'first-to-solve',
    of: slug,
    citation: `First to solve ${label}`,
    rows: scoring.filter((row) => board.isFirstSolve(row, index)),
  }));
  const best = new Map<string, Row[]>();
  for (const row of bestOfGroup ? scoring : []) {
    const leaders = best.get(row.group ?? '') ?? [];
    if (!row.group || (leaders[0] && compare(leaders[0], row) !== 0)) continue;
    leaders.push(row);
    best.set(row.group, leaders);
  }
  return [
    ...medals,
    ...firsts,
    ...[...best].map(([of, rows]) => ({ kind: 'group-winner', of, citation: `Best of ${of}`, rows })),
  ];
}

/** As the feed gives them, which may be to more contestants. */
export const fedAwardsOf = (ranking: Ranking): Award[] => awardsOf(ranking, inWholeMinutes(ranking.board.rule));

/** Those of the feed's awards whose winners are not the judge's own. */
export function awardsFedOtherwise(ranking: Ranking): Award[] {
  const own = awardsOf(ranking);
  return fedAwardsOf(ranking).filter(
    ({ rows }, index) => rows.length !== own[index]?.rows.length || rows[0] !== own[index].rows[0],
  );
}

/** By contestant. */
export function citationsOf(ranking: Ranking): Map<number, string[]> {
  const citations = new Map<number, string[]>();
  for (const { citation, rows } of awardsOf(ranking))
    for (const { id } of rows) citations.set(id, [...(citations.get(id) ?? []), citation]);
  return citations;
}

import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { blankOr, checkbox, wholeNumber } from '../../base/fields.ts';
import type { Contest } from '../contests/contests.ts';
import type { Row } from '../standings/board.ts';
import type { Ranking } from '../standings/standings.ts';

const places = blankOr(wholeNumber(0, 100_000));

export const awardFields = z.strictObject({
  gold: places.describe('How many places get it. Those who tie for the last of them all do.'),
  silver: places,
  bronze: places,
  firstToSolve: checkbox,
  bestOfGroup: checkbox,
});

export type AwardSettings = Partial<z.output<typeof awardFields>>;

interface Award {
  /** As the Contest API calls it. */
  kind: string;
  /** The problem or the group. */
  of: string;
  citation: string;
  rows: Row[];
}

export const awardSettingsOf = ({ awards }: Contest): AwardSettings => JSON.parse(awards);

export function setAwards(app: App, contest: Contest, settings: AwardSettings): void {
  app.db.run('UPDATE contests SET awards = ? WHERE id = ?', JSON.stringify(settings), contest.id);
}

/** Nobody gets one for no points. */
export function awardsOf({ board, contest, problems }: Ranking): Award[] {
  const { gold = 0, silver = 0, bronze = 0, firstToSolve, bestOfGroup } = awardSettingsOf(contest);
  const scoring = board.rows.filter(({ score }) => score > 0);
  let last = 0;
  const medals = Object.entries({ Gold: gold, Silver: silver, Bronze: bronze }).flatMap(([metal, count]): Award[] => {
    const before = last;
    last += count;
    const rows = scoring.slice(before).filter((row) => board.rankOf(row) > before && board.rankOf(row) <= last);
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
    if (!row.group || (leaders[0] && board.rule.compare(leaders[0], row) !== 0)) continue;
    leaders.push(row);
    best.set(row.group, leaders);
  }
  return [
    ...medals,
    ...firsts,
    ...[...best].map(([of, rows]) => ({ kind: 'group-winner', of, citation: `Best of ${of}`, rows })),
  ];
}

/** By contestant. */
export function citationsOf(ranking: Ranking): Map<number, string[]> {
  const citations = new Map<number, string[]>();
  for (const { citation, rows } of awardsOf(ranking))
    for (const { id } of rows) citations.set(id, [...(citations.get(id) ?? []), citation]);
  return citations;
}

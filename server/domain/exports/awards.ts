import { z } from 'zod';
import { countWhile } from '../../../common/count-while.ts';
import { groupedBy } from '../../../common/grouped-by.ts';
import { appendTo } from '../../../common/maps.ts';
import { own, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { blankOr, checkbox, wholeNumber } from '../../base/fields.ts';
import type { AwardSettings, Contest } from '../contests/contests.ts';
import type { Row } from '../standings/board.ts';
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

export interface Award {
  /** The award's kind, as the Contest API names it. */
  kind: string;
  /** The problem or the group. */
  of: string;
  /** For pages, in the reader's language. */
  title: Text;
  /** The title in English. */
  citation: string;
  rows: Row[];
}

const MEDALS = [
  ['gold', say('Gold medal')],
  ['silver', say('Silver medal')],
  ['bronze', say('Bronze medal')],
] as const;

const titled = (title: Text): Pick<Award, 'title' | 'citation'> => ({ title, citation: `${title}` });

export function setAwards(app: App, contest: Contest, settings: AwardSettings): void {
  app.db.run('UPDATE contests SET awards = ? WHERE id = ?', JSON.stringify(settings), contest.id);
}

/** Nobody without points gets an award. `compare` may tie rows that the board does not. */
export function awardsOf({ board, contest, problems }: Ranking, compare = board.rule.compare): Award[] {
  const { firstToSolve, bestOfGroup } = contest.awards;
  const scoring = board.rows.filter(({ score }) => score > 0);
  const countRankedUpTo = (rank: number): number => {
    const lowest = scoring[Math.min(rank, scoring.length) - 1];
    return lowest ? countWhile(scoring.length, (place) => compare(scoring[place] as Row, lowest) <= 0) : 0;
  };
  let last = 0;
  const medals = MEDALS.flatMap(([metal, title]): Award[] => {
    const count = contest.awards[metal] ?? 0;
    const before = last;
    last += count;
    const rows = scoring.slice(countRankedUpTo(before), countRankedUpTo(last));
    return count > 0 ? [{ kind: `${metal}-medal`, of: '', ...titled(title), rows }] : [];
  });
  const firsts = (firstToSolve ? problems : []).map(({ slug, label }, index) => ({
    kind: 'first-to-solve',
    of: slug,
    ...titled(say('First to solve {label}', { label })),
    rows: scoring.filter((row) => board.isFirstSolve(row, index)),
  }));
  const groups = groupedBy(bestOfGroup ? scoring.filter(({ group }) => group) : [], ({ group }) => group ?? '');
  const winners = [...groups].map(([of, members]) => {
    const rows = members.filter((row) => compare(members[0] as Row, row) === 0);
    return { kind: 'group-winner', of, ...titled(say('Best of {group}', { group: own(of) })), rows };
  });
  return [...medals, ...firsts, ...winners];
}

/** The awards in the feed, which ranks by whole minutes and so may have more winners. */
export const fedAwardsOf = (ranking: Ranking): Award[] => awardsOf(ranking, inWholeMinutes(ranking.board.rule));

/** The feed's awards whose winners differ from the judge's own. */
export function awardsFedOtherwise(ranking: Ranking): Award[] {
  const own = awardsOf(ranking);
  return fedAwardsOf(ranking).filter(
    ({ rows }, index) => rows.length !== own[index]?.rows.length || rows[0] !== own[index].rows[0],
  );
}

/** The citations of each contestant's awards, by contestant id. */
export function citationsOf(ranking: Ranking): Map<number, string[]> {
  const citations = new Map<number, string[]>();
  for (const { citation, rows } of awardsOf(ranking)) for (const { id } of rows) appendTo(citations, id, citation);
  return citations;
}

import type { App } from '../../base/app.ts';
import { compareStandings, type Place } from '../standings/compare-standings.ts';
import type { TestSetFacts } from '../standings/history.ts';
import { standingsOf } from '../standings/read-standings.ts';
import type { Cell } from '../standings/rule.ts';
import { ruleFor } from '../standings/rules.ts';

export interface RankMove {
  contest: string;
  username: string;
  name: string;
  before: Place & { rank: number };
  after: RankMove['before'];
}

/** Everybody ranked whose rank or total would change. `cellOf` gives a contestant's new cell, or undefined if it stays. */
export async function rankMoves(
  app: App,
  contestId: number,
  problemId: number,
  factsAfter: TestSetFacts,
  cellOf: (contestantId: number) => Cell | null | undefined,
): Promise<RankMove[]> {
  const standings = await standingsOf(app, contestId, 'staff', 'latest');
  const { contest, problems, facts } = standings;
  const column = problems.findIndex(({ id }) => id === problemId);
  const moves = await compareStandings(app, standings, {
    rule: ruleFor(contest, facts.with(column, factsAfter)),
    problems: problems.length,
    cellsOf({ id }, now) {
      const cell = cellOf(id);
      return cell === undefined ? now : now.with(column, cell);
    },
  });
  return moves.flatMap(({ contestant: { username, name }, now, otherwise }) =>
    now.rank === null || otherwise.rank === null
      ? []
      : {
          contest: contest.slug,
          username,
          name,
          before: { ...now, rank: now.rank },
          after: { ...otherwise, rank: otherwise.rank },
        },
  );
}

import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import type { Contestant } from '../contests/contestants.ts';
import { contestantById } from '../contests/contestants.ts';
import type { Contest } from '../contests/contests.ts';
import { Board, type Row } from '../standings/board.ts';
import type { Sent, TestSetFacts } from '../standings/history.ts';
import { standingsOf } from '../standings/kept-standings.ts';

export interface RankMove {
  contest: string;
  username: string;
  name: string;
  before: { rank: number; solved: number; penalty: number; score: number };
  after: RankMove['before'];
}

/** A problem as it would be after a change. */
export interface WhatIf {
  problemId: number;
  /** Null for a contest that the change does not reach. */
  facts(contest: Contest): TestSetFacts | null;
  history(contest: Contest, contestant: Contestant): Sent[] | undefined;
}

/** Everybody whose rank or total would change, in each contest that holds the problem. Nothing is changed. */
export async function rankMoves(app: App, whatIf: WhatIf): Promise<RankMove[]> {
  const moves: RankMove[] = [];
  for (const contestId of app.db.column<number>(
    'SELECT contest_id FROM contest_problems WHERE problem_id = ?',
    whatIf.problemId,
  )) {
    const { board, contest, problems } = await standingsOf(app, contestId, 'staff');
    const facts = whatIf.facts(contest);
    if (!facts) continue;
    const column = problems.findIndex(({ id }) => id === whatIf.problemId);
    // Both boards are copies, since the live one moves on while this is worked out.
    const [now, then] = [new Board(board.rule, problems.length), new Board(board.rule, problems.length)];
    await inSlices([...board.rows], (row) => {
      const { ownCells } = row;
      const sent = ownCells[column] && whatIf.history(contest, contestantById(app, row.id));
      now.set(row, ownCells);
      then.set(row, sent ? ownCells.with(column, board.rule.cell(sent, facts)) : ownCells);
    });
    await inSlices(then.rows, ({ username, name }) => {
      const [before, after] = [placeOf(now, username), placeOf(then, username)];
      if (JSON.stringify(before) !== JSON.stringify(after))
        moves.push({ contest: contest.slug, username, name, before, after });
    });
  }
  return moves;
}

function placeOf(board: Board, username: string): RankMove['before'] {
  const row = board.rowOf(username) as Row;
  return { rank: board.rankOf(row), solved: row.solved, penalty: row.penalty, score: row.score };
}

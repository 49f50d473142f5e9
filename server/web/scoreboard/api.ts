import { z } from 'zod';
import { blankOr, wholeNumber } from '../../base/fields.ts';
import { contestantOf } from '../../domain/contests/contestants.ts';
import { groupName } from '../../domain/contests/groups.ts';
import type { Row } from '../../domain/standings/board.ts';
import { requireBoard } from '../../domain/standings/board-access.ts';
import { boardState } from '../../domain/standings/board-state.ts';
import { minuteOf } from '../../domain/standings/icpc.ts';
import { viewerOf } from '../../domain/standings/mask.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import { markOf } from '../../domain/standings/rule.ts';
import type { Ranking } from '../../domain/standings/standings.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { namedContest } from '../http/named.ts';
import { shareWithVisitors } from '../http/public-replies.ts';
import { text, truth, whole } from '../http/replies.ts';

const MAX_ROWS = 1000;

const cellReply = z.object({
  problem: text,
  label: text,
  solved: truth,
  minute: whole.nullable(),
  rejected: whole,
  pending: whole,
  score: z.number().nullable(),
  first: truth,
});
const rowReply = z.object({
  rank: whole,
  username: text,
  name: text,
  affiliation: text,
  group: text.optional(),
  members: z.array(text).optional().describe("A team's usernames."),
  solved: whole,
  penalty: whole,
  score: z.number().nullable().describe('Under the value rule, the value itself, or null where there is none.'),
  valid: z.object({ done: whole, all: whole }).optional().describe('Under the value rule, of several test cases.'),
  move: z.int().optional().describe('How many places the final values raised it.'),
  problems: z.array(cellReply),
});
export const scoreboardReply = z.object({
  total: whole,
  rows: z.array(rowReply),
  own: whole.optional().describe('With `around`, the place of your row in `rows`.'),
  frozen: truth.optional().describe('With `around`: later results are hidden.'),
});

/** Which problems a contest has is secret until its start. */
export function describeRow(
  standings: Pick<Ranking, 'board' | 'moveOf'> & { problems: readonly { slug: string; label: string }[] },
  row: Row,
  started: boolean,
): z.output<typeof rowReply> {
  const { board, problems } = standings;
  const move = standings.moveOf(row);
  const { username, name, affiliation, solved, penalty, cells } = row;
  return {
    rank: board.rankOf(row),
    username,
    name,
    affiliation,
    ...(row.group && { group: row.group }),
    ...(row.members && { members: row.members }),
    solved,
    penalty,
    score: markOf(board.rule, row),
    ...(move !== null && { move }),
    problems: (started ? problems : []).map(({ slug, label }, index) => {
      const cell = cells[index] ?? null;
      const solvedAt = cell?.solvedAt ?? null;
      return {
        problem: slug,
        label,
        solved: solvedAt !== null,
        minute: solvedAt === null ? null : minuteOf(solvedAt),
        rejected: cell?.rejected ?? 0,
        pending: cell?.pending ?? 0,
        score: markOf(board.rule, cell),
        first: board.isFirstSolve(row, index),
      };
    }),
  };
}

/** The value rule ranks by this before the value. */
function validIn({ cells: [cell], validOutputs }: Row): Pick<z.output<typeof rowReply>, 'valid'> {
  const all = cell?.standing?.values.length ?? 0;
  return all > 1 ? { valid: { done: validOutputs, all } } : {};
}

export const scoreboardApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: '/contests/:contest/scoreboard',
    access: 'anyone',
    name: 'getScoreboard',
    summary: 'The standings',
    query: z.object({
      offset: blankOr(wholeNumber(0, 1e9)),
      limit: blankOr(wholeNumber(0, 1e9)),
      group: groupName.optional(),
      around: z.literal('me', 'Use me.').optional().describe('In place of `offset`, puts your row in the middle.'),
    }),
    reply: scoreboardReply,
    async handle(call, { query }) {
      const { app, user } = call;
      const { offset = 0, limit = 100, group = '', around } = query();
      const contest = namedContest(call);
      requireBoard(app, contest, user);
      const standings = (await standingsOf(app, contest.id, viewerOf(user, contest, 'public'), 'latest')).within(group);
      shareWithVisitors(call);
      const { rows } = standings.board;
      const most = Math.min(limit, MAX_ROWS);
      const contestant = around && user && contestantOf(app, contest.id, user.id);
      const ownRow = contestant && standings.rowOf(contestant);
      const from = ownRow ? Math.max(0, standings.board.positionOf(ownRow) - Math.floor(most / 2)) : offset;
      const shown = rows.slice(from, from + most);
      return {
        ...(ownRow && most > 0 && { own: standings.board.positionOf(ownRow) - from }),
        ...(around && { frozen: ['frozen', 'withheld'].includes(boardState(app, contest, standings.audience)) }),
        total: rows.length,
        rows: shown.map((row) => ({
          ...describeRow(standings, row, app.clock() >= contest.startAt),
          ...(standings.board.rule.byValue && validIn(row)),
        })),
      };
    },
  }),
];

import { appendTo } from '../../../common/maps.ts';
import { POINT } from '../../../common/verdict.ts';
import { NOBODY } from '../contests/contestants.ts';
import { Board } from '../standings/board.ts';
import { icpc, icpcCell, PENALTY_MINUTES } from '../standings/icpc.ts';
import { points } from '../standings/points.ts';
import type { Cell } from '../standings/rule.ts';
import type { Try } from '../standings/tries.ts';
import { PART_SCORE } from './judgement-types.ts';
import type { Feed } from './read-feed.ts';

type Judgement = NonNullable<ReturnType<Feed['judgements']['get']>>;
type ScoredTry = Try & { score: number };

export interface FeedRanking {
  rows: { rank: number; team: string; solved: number; penalty: number; score: number }[];
  /** The teams that first solved each problem. */
  firstToSolve: Record<string, string[]>;
}

const ids = new Intl.Collator('en', { numeric: true });

/** Each submission's current judgement. Older feeds do not mark one, and there the latest stands. */
function currentJudgements({ judgements }: Feed): Map<string, Judgement> {
  const oldestFirst = [...judgements.values()]
    .filter(({ current }) => current !== false)
    .sort((a, b) => (a.start_contest_time ?? 0) - (b.start_contest_time ?? 0) || ids.compare(a.id, b.id));
  return new Map(oldestFirst.map((judgement) => [judgement.submission_id, judgement]));
}

function kindOf(feed: Feed, judgement: Judgement | undefined): Try['kind'] {
  const type = feed['judgement-types'].get(judgement?.judgement_type_id ?? '');
  if (!type || type.id === 'JE') return 'pending';
  if (type.id === PART_SCORE.id && feed.contest.get('')?.scoreboard_type === 'score') return 'neutral';
  return type.solved ? 'solved' : type.penalty ? 'penalty' : 'neutral';
}

function triesByTeamAndProblem(feed: Feed): Map<string, ScoredTry[]> {
  const duration = feed.contest.get('')?.duration ?? Number.POSITIVE_INFINITY;
  const judgements = currentJudgements(feed);
  const tries = new Map<string, ScoredTry[]>();
  [...feed.submissions.values()]
    .filter(({ contest_time: at }) => at >= 0 && at < duration)
    .sort((a, b) => a.contest_time - b.contest_time || ids.compare(a.id, b.id))
    .forEach(({ id, team_id, problem_id, contest_time: at }, order) => {
      const judgement = judgements.get(id);
      const score = (judgement?.score ?? 0) * POINT;
      appendTo(tries, `${team_id} ${problem_id}`, { submissionId: order, at, kind: kindOf(feed, judgement), score });
    });
  return tries;
}

function scoreCell(tries: ScoredTry[]): Cell {
  const steps: Cell['steps'] = [];
  for (const { at, score } of tries) if (score > (steps.at(-1)?.score ?? 0)) steps.push({ at, score });
  return { ...icpcCell(tries, 0), penalty: 0, steps, score: steps.at(-1)?.score ?? 0 };
}

/** Ranks a feed with the rules and the board that the scoreboard uses. */
export function rankFeed(feed: Feed): FeedRanking {
  const contest = feed.contest.get('');
  const byScore = contest?.scoreboard_type === 'score';
  const mainGroup = contest?.main_scoreboard_group_id;
  const problems = [...feed.problems.keys()];
  const tries = triesByTeamAndProblem(feed);
  const board = new Board(byScore ? points : icpc, problems.length);

  for (const { id, name, hidden, group_ids } of feed.teams.values()) {
    const groups = group_ids ?? [];
    const inHiddenGroups = groups.length > 0 && groups.every((group) => feed.groups.get(group)?.hidden);
    if (hidden || inHiddenGroups || (mainGroup && !groups.includes(mainGroup))) continue;
    const cells = problems.map((problem) => {
      const own = tries.get(`${id} ${problem}`);
      if (!own) return null;
      return byScore ? scoreCell(own) : icpcCell(own, contest?.penalty_time ?? PENALTY_MINUTES);
    });
    board.set({ id: NOBODY, username: id, name: name ?? id, affiliation: '' }, cells);
  }

  const firstSolvers = (index: number): string[] =>
    board.rows.filter((row) => board.isFirstSolve(row, index)).map(({ username }) => username);
  return {
    rows: board.rows.map((row) => ({
      rank: board.rankOf(row),
      team: row.username,
      solved: row.solved,
      penalty: row.penalty,
      score: row.score / POINT,
    })),
    firstToSolve: Object.fromEntries(problems.map((problem, index) => [problem, firstSolvers(index)])),
  };
}

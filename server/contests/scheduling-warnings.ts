import type { Judge } from '../judge.ts';
import { contestsReserving } from './access.ts';
import type { Contest } from './contests.ts';
import { problemsOf } from './contests.ts';
import { phaseOf } from './schedule.ts';
/** What scheduling this contest does to its problems elsewhere, for its admin to know. */
export function schedulingWarnings(judge: Judge, contest: Contest): string[] {
  if (contest.endAt === null || phaseOf(judge, contest) === 'over') return [];
  return problemsOf(judge, contest).flatMap(({ id, title }) => {
    const others = judge.db.all<{ id: number; name: string }>(
      'SELECT id, name FROM contest_problems JOIN contests ON id = contest_id WHERE problem_id = ? AND id <> ?',
      id,
      contest.id,
    );
    const reserving = contestsReserving(judge, id).map((other) => other.id);
    return others.map((other) =>
      reserving.includes(other.id)
        ? `${title} is also scheduled in ${other.name}, whose contestants will see it, and whatever its feedback tells of the answers.`
        : `${title} is closed in ${other.name} until this contest is over.`,
    );
  });
}

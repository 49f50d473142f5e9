// A student's marks as the gradebook has them, so far as the student may know them.

import { isValid } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import type { User } from '../accounts/users.ts';
import type { Contestant } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';
import { windowOf } from '../contests/window.ts';
import { boardBarrier } from '../standings/board-access.ts';
import { type CountedOutputs, countedOutputs } from '../standings/counted-outputs.ts';
import { hasFinalRanking } from '../standings/mask.ts';
import { ownView } from '../standings/own-results.ts';
import { type Freshness, standingsOf } from '../standings/read-standings.ts';
import { rulePlayed } from '../standings/rules.ts';
import { type Mark, maximaOf, resultOf, sumOf } from './gradebook.ts';

interface OwnMark {
  problem: ContestProblem;
  /** The result in words, as its badge has it. Null before the first upload. */
  result: ReturnType<typeof ownView>['badge'];
  /** Null while it is withheld, and where there is no value yet. */
  mark: Mark | null;
  isWithheld: boolean;
  max: number | null;
  /** Of the latest upload that counts, if it came after the due time. */
  late: { minutes: number; share: number } | null;
}

export interface OwnMarks {
  marks: OwnMark[];
  /** Null while any mark is withheld, and where values of several problems would be added up. */
  total: Mark | null;
  max: number | null;
}

/** Whether no mark may be told yet: final values are still to be released, or marks would give away a closed board. */
export function areMarksWithheld(app: App, contest: Contest, user: User): boolean {
  if (hasFinalRanking(contest) && contest.thawedAt === null) return true;
  const { acrossField } = rulePlayed(app, contest);
  return Boolean(acrossField && boardBarrier(app, contest, user)) && phaseOf(app, contest) !== 'over';
}

/** The submissions that earn a problem's mark, newest first. If none earns anything, it is the last that counts. */
export function countingSubmissions(counted: CountedOutputs): number[] {
  const byTest = [...counted.values()].map((outputs) => [...outputs]);
  const earning = byTest.flatMap((outputs) => outputs.findLast(([, { verdict }]) => isValid(verdict))?.[0] ?? []);
  const newestFirst = (ids: number[]): number[] => [...new Set(ids)].sort((a, b) => b - a);
  return earning.length > 0 ? newestFirst(earning) : newestFirst(byTest.flat().map(([id]) => id)).slice(0, 1);
}

/** Null where the marks need a board that is not as fresh as was asked. */
export async function ownMarksOf(
  app: App,
  contest: Contest,
  contestant: Contestant,
  user: User,
  freshness: Freshness,
): Promise<OwnMarks | null> {
  const problems = problemsOf(app, contest);
  const areWithheld = areMarksWithheld(app, contest, user);
  const rule = rulePlayed(app, contest, problems);
  const needsField = rule.acrossField && !areWithheld;
  const field = needsField ? await standingsOf(app, contest.id, 'public', freshness) : null;
  if (needsField && !field) return null;
  const maxima = maximaOf(app, contest);
  const marks: OwnMark[] = [];
  const results: ReturnType<typeof resultOf>[] = [];
  await inSlices(problems.entries(), ([index, problem]) => {
    const { cell, sent = [], facts, isScoreKnown, badge } = ownView(app, contest, contestant, problem, field);
    const isWithheld = cell !== null && (areWithheld || !isScoreKnown);
    const result = isWithheld ? null : resultOf(rule, cell);
    const [latestId] = isWithheld ? [] : countingSubmissions(countedOutputs(sent, facts, cell));
    const latest = sent.find(({ id }) => id === latestId);
    const { opensAt, lateFrom } = windowOf(contest, contestant, problem);
    const lateMs = latest ? opensAt + latest.at - lateFrom : 0;
    const late = latest && lateMs > 0 ? { minutes: Math.ceil(lateMs / 60_000), share: latest.share } : null;
    results.push(result);
    marks.push({
      problem,
      result: badge,
      mark: result && sumOf([result]),
      isWithheld,
      max: maxima.byProblem[index] ?? null,
      late,
    });
  });
  const hasTotal = !marks.some(({ isWithheld }) => isWithheld) && !(rule.byValue && (marks.length > 1 || !results[0]));
  return { marks, total: hasTotal ? sumOf(results) : null, max: maxima.total };
}

import { appendTo } from '../../../common/maps.ts';
import { scaledScore } from '../../../common/verdict.ts';
import type { Group } from '../problems/model.ts';
import type { TestSetFacts } from './history.ts';

interface Scored {
  score: number;
  accepted: boolean;
}

const sum = (scores: number[]): number => scores.reduce((total, score) => total + score, 0);

const AGGREGATE: Record<Group['aggregation'], (scores: number[], allAccepted: boolean, full: number) => number> = {
  sum,
  avg: (scores) => sum(scores) / scores.length,
  min: (scores) => Math.min(...scores),
  max: (scores) => Math.max(...scores),
  product: (scores, _allAccepted, full) => full && scores.reduce((product, score) => (product * score) / full, full),
  'pass-fail': (scores, allAccepted) => (allAccepted ? Math.min(...scores) : 0),
};

const parentOf = (group: string): string => group.slice(0, Math.max(0, group.lastIndexOf('/')));

type Layout = Pick<TestSetFacts, 'secret' | 'groups'>;

/** A problem's score, from the result that stands on each of its test cases. */
export const groupedScore = (best: ReadonlyMap<number, Scored>, layout: Layout): number =>
  groupScores(best, layout).get('') ?? 0;

/** Each group's score. The empty name is the whole problem. */
export function groupScores(best: ReadonlyMap<number, Scored>, { secret, groups }: Layout): Map<string, number> {
  const ownScores = new Map<string, number[]>([['', []]]);
  const incomplete = new Set<string>();
  for (const [testCaseId, group] of secret) {
    const { score = 0, accepted = false } = best.get(testCaseId) ?? {};
    for (let name = group; ; name = parentOf(name)) {
      if (!ownScores.has(name)) ownScores.set(name, []);
      if (!accepted) incomplete.add(name);
      if (name === '') break;
    }
    ownScores.get(group)?.push(score);
  }

  const barred = barredGroups(groups, incomplete);
  const byName = new Map(groups.map((group) => [group.name, group]));
  const totals = new Map<string, number>();
  // A group's name is longer than its parent's, so each comes before its parent, and the whole problem last.
  for (const [name, scores] of [...ownScores].sort(([a], [b]) => b.length - a.length)) {
    const { aggregation = 'sum', points = 1 } = byName.get(name) ?? {};
    const total =
      scores.length === 0 || barred.has(name)
        ? 0
        : AGGREGATE[aggregation](scores, !incomplete.has(name), scaledScore(points));
    ownScores.get(parentOf(name))?.push(total);
    totals.set(name, total);
  }
  return totals;
}

/** The groups that require one that is incomplete, or one that is itself barred. */
function barredGroups(groups: Group[], incomplete: Set<string>): Set<string> {
  const requiredBy = new Map<string, string[]>();
  for (const { name, requires } of groups) for (const required of requires) appendTo(requiredBy, required, name);
  const barred = new Set<string>();
  // A set's iterator visits what is added meanwhile, and each only once.
  const failed = new Set(incomplete);
  for (const name of failed) {
    for (const dependant of requiredBy.get(name) ?? []) {
      barred.add(dependant);
      failed.add(dependant);
    }
  }
  return barred;
}

export const isPlainSum = ({ aggregation, requires }: Group): boolean => aggregation === 'sum' && requires.length === 0;
